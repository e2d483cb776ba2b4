"""Learns from a corpus where its tokens, words and sentences end, whatever its language."""
