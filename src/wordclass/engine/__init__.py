"""Runs a model over a batch of texts without the GIL: splitting, dictionary and decoding."""
