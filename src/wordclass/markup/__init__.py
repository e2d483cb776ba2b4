"""Finds the prose in marked-up text, and each word's way back to the source.

A scanner turns its format into events: text, spacing and elements. ``prose`` makes of them the
plain text that is tagged, and ``structure`` the tags of VRT.
"""

__all__ = ["MARKUPS", "SUFFIXES"]

MARKUPS = ("xml", "html", "markdown", "srt", "vtt")
SUFFIXES = {f".{name}": name for name in (*MARKUPS, "vertical")} | {
    ".tei": "xml",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".vrt": "vertical",
    ".vert": "vertical",
}
