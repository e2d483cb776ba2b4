"""The segmenter's table of templates. Offset +0 is the character just after the gap.

``known`` and ``listed`` each hold three lengths: of the longest word that ends at the gap, that
spans it, and that starts at it. Known words are the training text's; listed ones are from word
lists. Changing this table changes the model format.
"""

from wordclass.perceptron.templates import LABEL

ATTRIBUTES = (LABEL, "char", "kind", "known", "listed")

# The slots of these families also say which runs of characters are words.
RUNS = ("char+0 char+1", "char+0 char+1 char+2", "char+0 char+1 char+2 char+3")

# Scored at every gap, at the price of one look-up a character for each family.
EARLY = (
    "char-2 char-1",
    "char-1 char+0",
    "char+0 char+1",
    "char-2 char-1 char+0",
    "char-1 char+0 char+1",
    "char-2 char-1 char+0 char+1",
    "char-2",
    "char-1",
    "char+0",
    "char+1",
    "kind-2 kind-1 kind+0",
    "kind-1 kind+0 kind+1",
    "known-1 listed-1",
    "known+0 listed+0",
    "known+1 listed+1",
)

# Scored only where the early ones leave doubt. No family may be in both tables.
LATE = (
    "label-2 label-1 known+0 listed+0",
    "label-2 label-1 char-1",
    "label-1 char+0",
    "known+0 char-1",
    "known+0 char+0",
    "listed+0 char-1",
    "listed+0 char+0",
    "known-1 known+0 known+1",
    "listed-1 listed+0 listed+1",
)
