"""The segmenter's table of templates. Offset +0 is the character just after the gap.

``kinds`` holds the kinds of a character and of the two before it. ``words`` holds the lengths of
the longest word that ends at the gap, that spans it, and that starts at it: once for the *known*
words of the training text, and once for the *listed* words of word lists.
A saved model has no weights for a template that is added; any other change breaks it.
"""

from wordclass.perceptron.templates import LABEL

ATTRIBUTES = (LABEL, "char", "kinds", "words")

# The slots of these families also say which runs of characters are words.
RUNS = ("char+0 char+1", "char+0 char+1 char+2", "char+0 char+1 char+2 char+3")

# Scored at every gap. Only runs and single values may stand here.
# A family costs one look-up a character, however many shifts of it there are.
EARLY = (
    "char-3 char-2",
    "char-2 char-1",
    "char-1 char+0",
    "char+0 char+1",
    "char+1 char+2",
    "char-3 char-2 char-1",
    "char-2 char-1 char+0",
    "char-1 char+0 char+1",
    "char+0 char+1 char+2",
    "char-2 char-1 char+0 char+1",
    "char-2",
    "char-1",
    "char+0",
    "char+1",
    "kinds+0",
    "kinds+1",
    "words-1",
    "words+0",
    "words+1",
)
EARLY_FAMILIES = (*RUNS, *dict.fromkeys(f"{each[:-2]}+0" for each in EARLY if " " not in each))

# Scored only where the early ones leave doubt. No family may be in both tables.
LATE = (
    "label-2 label-1 words+0",
    "label-2 label-1 char-1",
    "label-1 char+0",
    "words+0 char-1",
    "words+0 char+0",
)
