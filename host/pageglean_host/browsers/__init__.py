"""Finding browsers, registering the host with them, diagnosing that, and a throwaway trial."""


class SetupError(Exception):
    """Something on this computer stands in the way. The message says what to do about it."""
