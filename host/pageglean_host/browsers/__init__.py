"""Finding browsers, registering the host with them, and diagnosing that."""


class SetupError(Exception):
    """Something on this computer stands in the way. The message says what to do about it."""
