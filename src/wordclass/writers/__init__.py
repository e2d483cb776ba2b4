"""Writes tagged text."""
