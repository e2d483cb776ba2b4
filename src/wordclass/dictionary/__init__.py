"""User dictionaries: reading their files, indexing their entries, and finding those in text."""
