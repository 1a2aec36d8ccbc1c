"""The errors that users see. Each message names the cause and the remedy."""


class CatalogError(Exception):
    """Bad input or configuration: a rerun will not help until someone changes it."""

    exit_status = 2


class ConfigError(CatalogError):
    """A setting, prompt, glossary, key or argument is wrong."""


class FeedError(CatalogError):
    """A feed cannot be read."""


class ReviewError(CatalogError):
    """A decision cannot be saved."""


class StoppedError(CatalogError):
    """The work ended early, and a rerun can finish it."""

    exit_status = 1
