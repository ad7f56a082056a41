"""The one error that users are meant to see."""


class InputError(ValueError):
    """Something a user gave cannot be used. The message says why, and what would do."""
