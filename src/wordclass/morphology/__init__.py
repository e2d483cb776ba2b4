"""Lemmas and morphological features, worked out from words and their tags."""
