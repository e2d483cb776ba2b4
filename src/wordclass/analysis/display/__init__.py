"""Tables, text for the terminal, and HTML pages."""
