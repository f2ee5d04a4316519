"""The errors that a user can put right. Commands print them as one line."""


class InputError(ValueError):
    """Bad data: the message names the file, the place, the cause and the remedy."""


class UsageError(ValueError):
    """A request that cannot be met, whatever the data."""
