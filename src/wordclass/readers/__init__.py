"""Reads tagged corpora."""
