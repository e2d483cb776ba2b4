"""Part-of-speech tagging for English, Chinese and any language with a tagged corpus."""
