"""Corpus readers, output writers and the model file."""
