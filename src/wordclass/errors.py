"""The exceptions that wordclass raises."""


class WordclassError(Exception):
    """The base of every error that wordclass raises on purpose."""


class DataError(WordclassError, ValueError):
    """A corpus, text or dictionary cannot be used; the message names the place and the cause."""


class ModelError(WordclassError, ValueError):
    """A model is missing, damaged or not one that this release reads."""


class UsageError(WordclassError, ValueError):
    """An option is unknown, out of range or does not apply."""


class DataWarning(UserWarning):
    """Data can be used, but probably is not what was meant."""
