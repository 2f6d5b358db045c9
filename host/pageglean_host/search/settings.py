"""The weights and thresholds of forgiving search. docs/methods/search.md says how they were set."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # The quality of a reading, where the word as typed has 1.
    form: float = 0.92
    spelling: float = 0.9
    guess: float = 0.85
    doubtful_guess: float = 0.45
    second_edit: float = 0.75
    derived: float = 0.7
    synonym: float = 0.85
    translation: float = 0.89
    unrelated: float = 0.2
    """The likeness at which a near word would be worth nothing."""

    # A term's weight.
    in_language: float = 0.4
    """The part of its rarity that goes by the language at large, and not by the history."""
    rarity_power: float = 0.6

    # What a term earns on a page, where having it at all earns 1.
    title: float = 0.6
    address: float = 0.5
    summary: float = 0.3
    repeats: float = 1.6
    half_repeats: float = 5.0
    """This many repeats in a page of the usual length earn half of `repeats`."""
    usual_length: float = 1200
    length: float = 0.4
    """A long page has most words by chance, and loses up to this much."""

    # What a page earns as a whole.
    completeness: float = 5.0
    """For having all of the query, on a page too short to have it by chance."""
    short_length: float = 150
    closeness: float = 0.6
    phrase: float = 0.2
    """For each word after the first, if the page has the whole query word for word."""
    meaning: float = 2.5
    kinship: float = 1.6
    """For a title with some word akin to each term, however faintly."""
    title_cover: float = 0.6
    clutter: float = 0.5
    """A factor."""

    # Which pages are hits.
    absent: float = 0.5
    """A word that no page has counts this much against a page, beside one that others have."""
    least_cover: float = 0.55
    """Of the query, by rarity and quality, with the page's likeness to it added."""
    least_cover_if_wordy: float = 0.4
    least_of_one: float = 0.45
    """The cover, without likeness, of a page that has just one term."""
    on_the_subject: float = 0.4
    least_of_best: float = 0.4
    close: float = 0.9
    """A page with every word leads those that lack one, unless it scores less than this of them."""


SETTINGS = Settings()
