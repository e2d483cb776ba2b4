"""Thin layers over ``Tagger`` for other libraries, each of which is an optional extra."""
