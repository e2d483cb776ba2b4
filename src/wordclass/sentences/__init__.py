"""Finds paragraphs, hard-wrapped lines and the ends of sentences."""
