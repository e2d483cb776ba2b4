"""Cuts text that is written without spaces, such as Chinese, Japanese or Thai, into words."""
