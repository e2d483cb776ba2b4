"""What is known of characters and words before any text is cut: scripts, patterns, word lists."""
