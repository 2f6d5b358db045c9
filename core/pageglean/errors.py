"""The one exception that the core raises for bad input."""


class UnreadablePageError(ValueError):
    """The input is not a page that can be read. The message names the cause."""
