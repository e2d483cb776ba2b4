"""Finds patterns of tokens in a ``Doc``, in time that grows only as the ``Doc`` does."""
