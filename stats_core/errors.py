"""The library's one exception."""


class StatsError(ValueError):
    """A refusal. The message names the cause and the remedy."""
