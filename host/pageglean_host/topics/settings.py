"""How the store keeps topics. The methods' own settings are in `pageglean.topics.settings`."""

from typing import NamedTuple

_MINUTE = 60_000


class Indexing(NamedTuple):
    compared_pages_of_site: int = 6
    bulk_import: int = 300
    """Titles that arrive with this many changes waiting are a browser's history being brought in.
    The regrouping that follows weighs and places them much faster."""
    most_uncounted_share: float = 0.1
    stale_growth: float = 1.2
    """Regrouping stores new rarities once the history has grown or shrunk by this factor."""
    too_much_growth: float = 2
    """Past this, as in a long import, stored rarities are not used even for similar pages."""
    pages_at_once: int = 300
    nearest_kept_exact: int = 10
    """A stored row of the graph stands while it has these nearest pages, which spares the disk."""


class Regrouping(NamedTuple):
    share_changed: float = 0.02
    most_changes: int = 100
    longest_staleness: int = 6 * 60 * _MINUTE
    """New pages join a topic at once, so regrouping waits until one of these three is reached."""
    most_pages_always_whole: int = 400
    """So short a history takes a second or two, and its themes are still forming."""
    share_for_full_pass: float = 0.1
    """With this share of the history waiting, its neighbourhoods are most of it."""
    share_between_full_passes: float = 0.2
    most_pages_for_idle_pass: int = 250_000
    """A full pass holds every page's keywords in memory."""
    changes_at_once: int = 150
    neighbours_reopened: int = 4
    """The topics of this many of a changed page's closest are found again."""
    largest_topic_reopened: int = 150
    """Between full passes, a larger topic only gains pages."""


class Joining(NamedTuple):
    voters: int = 6
    sharpness: int = 3
    origin_votes: int = 2
    """The page whose link led here counts this many times."""
    least_share_of_votes: float = 0.3


class Describing(NamedTuple):
    sampled_pages: int = 24
    sampled_pages_of_theme: int = 100
    largest_summed_on_demand: int = 300
    """Larger groups have their sites and activity stored, so that listing them is quick."""
    most_drift_of_summary: float = 0.01
    """Between full passes, they are summed again once the group's span grows by this share."""
    most_growth_under_label: float = 1.2
    activity_steps: int = 12
    main_sites: int = 3


class Trails(NamedTuple):
    shortest_pause: int = 2000
    """Pages that an import stamps with its own time follow faster than anyone reads."""
    longest_pause: int = 5 * _MINUTE
    """Visits further apart than this are not one line of thought."""
    search_before_visit: int = 10 * _MINUTE
    most_visits: int = 2000
    most_days: int = 200
    most_searches_a_day: int = 8


INDEXING, REGROUPING, JOINING = Indexing(), Regrouping(), Joining()
DESCRIBING, TRAILS = Describing(), Trails()
