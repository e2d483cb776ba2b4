"""The templates of the three decisions. A model keeps its own copy. See ``rows.ATTRIBUTES``.

At a gap, offset +0 is the run after it. ``gap`` is what lies before a run and was decided there,
or from +0 on what the rough cut says. ``spanned`` and ``rival`` tell of known tokens that span this
gap or the next, ``behind`` and ``ahead`` of the phrases on its two sides, and ``casing`` is a
word's case together with those that it had in training. Tiebreakers are read only where the other
templates give no clear lead.
"""

__all__ = ["GAP_TEMPLATES", "SPLIT_TEMPLATES"]


def _by_gap(*templates: str) -> list[str]:
    return [f"gap+0 {template}" for template in templates]


# fmt: off
GAP_TEMPLATES = {
    "token": _by_gap(
        "shape-1 shape+0", "lower-1 shape+0", "shape-1 lower+0", "lower-1 lower+0",
        "token+0 shape+0", "upos-1 upos+0", "shape+0 gap+1 casing+1", "length-1 casing-1 shape+0",
        "spanned+0 seen+0 shape-1",
    ),
    "token_tiebreakers": _by_gap(
        "shape-2 shape-1 shape+0", "shape-1 shape+0 shape+1", "lower-2 lower-1", "lower+0 lower+1",
        "lower-2 lower-1 lower+0", "lower-1 lower+0 lower+1", "lower-1 gap-1", "lower+0 gap+1",
        "shape-1 gap-1 shape+0", "lower-1 shape+0 casing+1", "shape-1 length+0 casing+0",
        "suffix1-1 shape+0", "suffix2-1 shape+0", "shape-1 prefix1+0", "suffix2-2 shape-1",
        "upos-1 shape+0 upos+1", "upos-2 shape-1 upos+0", "seen-1 seen+0 shape+0",
        "spanned+0 rival+0", "spanned+0 token_seen+0 shape+0", "token_seen+0 rival+0 seen+0",
        "casing-1 casing+0", "length-2 shape-1 casing+0", "length-1 shape+0 gap+1",
        "length-1 seen-1 shape+0", "shape+0 seen+1 length-1",
    ),
    "sentence": _by_gap(
        "shape-1 shape+0", "shape-2 shape-1 shape+0", "shape-1 casing+0", "lower-1",
        "lower+0 shape+0", "suffix1-1", "suffix2-1", "upos-1 upos+0", "length-2 casing-2 shape-1",
        "", "shape-1 shape+0 shape+1", "shape-1 shape+0 casing+1", "shape-1 gap-1 shape+0",
        "shape+0 gap+1 shape-1", "lower+0", "lower-2 shape-1", "lower+1 shape+0", "lower-1 lower+0",
        "lower+0 lower+1", "lower-2 lower-1", "lower+0 shape+0 shape-1", "suffix3-1", "suffix1+0",
        "suffix2+0", "prefix1+0", "prefix2+0", "suffix1-2 suffix1-1", "suffix2-2 shape-1",
        "upos-1 casing+0", "upos-2 upos-1 shape+0", "upos+0 upos+1 shape+0", "upos-3 upos-2 upos-1",
        "upos+0 upos+1 upos+2", "upos-1 upos+0 shape+0", "words+0 shape-1 shape+0",
        "words+0 first+0", "nesting+0 shape-1 shape+0", "first+0 shape-1",
        "verbs+0 shape-1 shape+0", "ahead+0 shape-1 shape+0", "behind+0 shape-1 shape+0",
        "verbs+0 words+0", "verbs+0 ahead+0", "behind+0 ahead+0", "verbs+0 upos-1",
    ),
}
SPLIT_TEMPLATES = {
    "templates": [
        "", "lower+0", "shape+0", "length+0", "suffix2+0", "suffix3+0", "prefix2+0", "prefix3+0",
        "token_seen+0",
    ],
    "tiebreakers": [
        "lower-1", "lower+1", "lower-2", "suffix2-1", "suffix2+1", "prefix1+1", "prefix1-1",
        "upos-1", "upos+1", "upos-2 upos-1", "upos+1 upos+2", "upos-1 upos+1",
    ],
}
# fmt: on
