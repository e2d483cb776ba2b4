"""Cuts text that is written with spaces into tokens."""
