"""Every tuned number of the default method. docs/methods/topics.md says what the steps are."""

from typing import NamedTuple


class ReadingSettings(NamedTuple):
    """How a page becomes keywords."""

    most_keywords: int = 300
    # A page says what it is about at its start. Reading on costs time, and finds worse neighbours.
    most_letters: int = 5000
    label_weight: float = 0.25
    # A page's own summary of itself weighs as a small heading does.
    description_weight: float = 6
    longest_description: int = 400
    interface_word_share: float = 0.15
    # Verbs and adjectives say less than nouns, but a title alone has few words to spare.
    other_word_share: float = 0.7
    # The words of a compound count on their own as well.
    compound_share: float = 0.7
    # Words with a space between may have met by chance, unless they do so again or in a heading.
    least_phrase_weight: float = 2
    # Sites put their own text before and after a page's, so both ends are remembered.
    passages_at_each_end: int = 32
    # A page that shares more of this one's text is a copy or a variant, and shows nothing.
    most_shared: float = 0.8
    least_repeats: int = 2
    # A page is listed under this many of its heaviest keywords, and as many that other pages have.
    listed_keywords: int = 24
    imagined_pages: int = 500


class LikenessSettings(NamedTuple):
    """How two pages are compared."""

    # Pages whose `closeness` is under this are rarely on one subject.
    close: float = 0.12
    # The power of a keyword's summed tag weights in the cosine.
    steepness: float = 0.65
    cosine_in_similarity: float = 0.3
    cosine_in_closeness: float = 0.75
    # Nothing can match a keyword that no other page has, so it counts less against a match.
    unshared_weight: float = 0.75
    # Copies have this share of their keywords in common. A product's variants have other titles.
    copied_share: float = 0.98
    copied_share_under_one_title: float = 0.85


class GraphSettings(NamedTuple):
    """How each page's neighbours are found."""

    profile_keywords: int = 64
    longest_list: int = 64
    candidates: int = 40
    # A short history can afford a search on all keywords, which finds better neighbours.
    short_history: int = 4000
    longest_list_if_short: int = 400
    candidates_if_short: int = 72
    # The power of two pages' agreement on their fields that multiplies their closeness.
    weight_of_fields: float = 1
    # Following a link, or reading on at once, raises two pages' similarity by this share. People
    # also jump between subjects, so neither joins pages that have no words in common.
    link_evidence: float = 1.5
    time_evidence: float = 0.8
    most_steps_a_page: int = 8
    most_from_steps: float = 0.12


class RankingSettings(NamedTuple):
    """How similar pages are ordered, and which are shown."""

    neighbours: int = 20
    sharpness: float = 2
    # The chance that a step of the random walk stays where it is.
    staying: float = 0.1
    # What remains of a page's similarity when it has no neighbours, or no field, in common.
    kept_without_company: float = 0.1
    kept_without_field: float = 0.72
    weight_of_company: float = 2
    # Each page already listed from a site lowers the site's next by this factor.
    same_site: float = 0.95
    most_same_site_discounts: int = 3
    # A page is shown if its closeness, times a power of its agreement on fields, and times its
    # share of the best such product, is this much.
    least_worth: float = 0.105
    weight_of_fields: float = 1.5
    # A near copy of the page must not put all else in the shade.
    best_that_counts: float = 0.45


class TopicsSettings(NamedTuple):
    """How specific topics are found."""

    neighbours: int = 10
    sharpness: float = 1.8
    resolution: float = 0.035
    # An edge needs this share of the similarity that its target's own edges have, within these
    # bounds.
    least_share_of_usual: float = 0.62
    least_similarity: float = 0.09
    sure_similarity: float = 0.18
    # An edge within an earlier topic weighs this much more, so that topics do not flicker.
    loyalty: float = 1.5
    # Groups merge if their pages are this nearly as like each other's as their own.
    least_likeness: float = 0.75
    # Less will do for groups with one main keyword, which would otherwise compete for a label.
    likeness_of_namesakes: float = 0.3
    # A topic grows past this size only by taking in what can hardly be told from it.
    usable_size: int = 40
    least_likeness_of_large: float = 0.9
    # A page leaves a topic that it is less like than this share of what the members usually are.
    least_fit: float = 0.33
    share_of_words: float = 0.6
    sharpness_of_fit: float = 3
    # A topic must have a subject: a keyword that this share of its pages stress as a heading would,
    # or else pages whose field scores have this mean cosine.
    least_share_with_subject: float = 0.5
    least_emphasis_of_subject: float = 2.3
    least_field_coherence: float = 0.6
    merging_rounds: int = 12
    fuzziness: float = 1.6
    rounds: int = 3
    topics_considered: int = 5
    # A page shows in its strongest group, and in any other that it belongs to this much.
    least_membership: float = 0.28


class ThemesSettings(NamedTuple):
    """How pages are put in the named fields. A score runs from about 0 to 1."""

    # Fewer topics fit on one screen, and need no themes.
    least_topics: int = 12
    neighbours: int = 8
    share_of_neighbours: float = 0.4
    # Neighbours that pull this much in all have half of that share.
    faint_pull: float = 0.02
    rounds: int = 3
    pull_of_topic: float = 0.5
    # A page whose best field scores less has no theme.
    least_score: float = 0.2
    sharpness: float = 6
    least_share_of_best: float = 0.6
    # The median page's best score. Under `unsure`, the history lies outside the fields. Under
    # `sure`, clusters are preferred if they keep this share of the ties between neighbours.
    unsure: float = 0.37
    sure: float = 0.45
    clear_cut: float = 0.88
    # Earlier themes that were this purely fields add `loyalty` to that median.
    purity_of_fields: float = 0.9
    loyalty: float = 0.04
    least_share_to_name: float = 0.4
    # A field with this share of the history, and this many pages, is divided.
    largest_share: float = 0.6
    least_divided: int = 100


class ClustersSettings(NamedTuple):
    """How broad clusters are found where the fields do not serve."""

    # Themes are broad, so a sample shows them all. It also widens a page's neighbourhood in step
    # with the history, which keeps them broad.
    sampled_pages: int = 3000
    neighbours: int = 30
    dimensions: int = 40
    # The steps of a random walk that the embedding stands for.
    walk: int = 4
    # At the paper's 2, every membership tends to 1/k.
    fuzziness: float = 1.2
    tolerance: float = 0.01
    most_themes: int = 30
    # Xie-Beni is nearly flat over small counts, so it only chooses among this many of the largest.
    counts_tried: int = 6
    # How far apart pages of different themes so far are set, so that themes do not flicker.
    loyalty: float = 0.4
    # How much a page's own words count against its place in the graph.
    weight_of_words: float = 30
    share_of_background: float = 0.6
    rounds_by_words: int = 3
    least_share_of_theme: float = 0.03
    least_correlation: float = 0.25
    # A word that one cluster has this much of cannot show what it shares with another.
    own_word: float = 0.8
    # What joins this much of a history is a language or a style, so it is divided again on its own.
    largest_share: float = 0.3
    least_divided: int = 150
    pull_of_topic: float = 0.3
    # A page too unlike the others for a topic may still have a theme.
    least_closeness_for_theme: float = 0.072


class NamingSettings(NamedTuple):
    """How a group is named, and how two pages' likeness is explained."""

    # How many phrases of titles, and how many keywords, are tried.
    phrases: int = 40
    keywords: int = 20
    # A page supports a name in full by having it in its subject.
    # By having it in the part of the title that names the site, it supports it this far.
    support_of_site: float = 0.28
    # And this far at most by having it, or its words, in its text.
    support_of_text: float = 0.65
    support_of_words_apart: float = 0.4
    bears_out: float = 0.22
    weight_of_rarity: float = 0.4
    # Each of these multiplies a name's score: for one, two and three words; for a name that one
    # page alone bears out; and for vague words.
    by_length: tuple[float, ...] = (1, 1.6, 1.6)
    unshared: float = 0.15
    vague: float = 0.15
    partly_vague: float = 0.75
    # So does this, for the name of a whole field.
    broad: float = 0.6
    # Added to the cosine between a name and the pages' main keywords.
    without_meaning: float = 0.4
    fit_of_unknown_word: float = 0.35
    # A name with less support gets a second, if that adds this share of its score.
    enough_support: float = 0.55
    least_gain_of_second: float = 0.45
    # A longer phrase replaces one within it if it has this share of its titles, and of its support.
    least_share_of_longer: float = 0.5
    least_support_of_longer: float = 0.62
    # A label stays while it scores this share of the best.
    least_score_of_kept: float = 0.6
    most_reasons: int = 4
    not_a_noun: float = 0.1
    least_score_of_reason: float = 0.05
    # A compound replaces a word within it if it scores this share of the word.
    least_score_of_compound: float = 0.25


READING = ReadingSettings()
LIKENESS = LikenessSettings()
GRAPH = GraphSettings()
RANKING = RankingSettings()
TOPICS = TopicsSettings()
THEMES = ThemesSettings()
CLUSTERS = ClustersSettings()
NAMING = NamingSettings()
