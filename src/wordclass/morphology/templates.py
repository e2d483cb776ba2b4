"""The templates of the two analysers. A model keeps its own copy. See ``analyser.ATTRIBUTES``."""

__all__ = ["CASING", "EDIT", "EDIT_CONTEXT", "FEATS"]

_ENDINGS = ("suffix2+0", "suffix3+0", "suffix4+0", *(f"suffix{n}+0 upos+0" for n in range(1, 7)))

# fmt: off
FEATS = (
    "", "tag+0", "upos+0", "lower+0", "lower+0 tag+0", "seen+0 tag+0", "usual+0", "case+0 upos+0",
    *_ENDINGS, "prefix1+0 upos+0", "prefix2+0 upos+0", "prefix3+0 upos+0",
    "lower-1 upos+0", "lower+1 upos+0", "lower-2 upos+0", "lower+2 upos+0",
    "suffix2-1 upos+0", "suffix2+1 upos+0", "suffix1+1 upos+1 upos+0",
    "tag-1 tag+0", "tag+1 tag+0", "tag-2 tag-1 tag+0", "tag+1 tag+2 tag+0", "tag-1 tag+1 tag+0",
    "label-1 upos+0", "label-2 upos+0", "usual+1 upos+0", "seen+1 upos+0",
    "seen+0 upos+1", "seen+0 label-1", "suffix2+0 upos+1 upos+0", "lower+0 tag+1", "lower+0 tag-1",
    "subject+0 tag+0", "subject_label+0 tag+0", "verb+0 tag+0", "verb_label+0 tag+0",
    "verb_label+0 upos-1 tag+0", "preposition+0 upos+0", "opener+0 tag+0",
    "next_noun+0 upos+0", "next_noun_end+0 upos+0", "next_verb+0 upos+0", "next_verb_end+0 upos+0",
)

EDIT = (
    "", "tag+0", "lower+0", "case+0 upos+0", "length+0 upos+0",
    *_ENDINGS, "suffix2+0 tag+0", "prefix1+0", "prefix2+0 upos+0", "prefix3+0",
)
EDIT_CONTEXT = (
    "lower+0 tag+0", "lower+0 tag-1", "lower+0 tag+1", "lower+0 tag+2", "lower+0 tag+1 tag+2",
    "lower+0 lower-1", "lower+0 lower+1", "lower+0 lower+2", "upos+1 upos+0", "upos-1 upos+0",
)
# Here `opener` says whether the word starts its sentence, and `usual` is the lemma.
CASING = (
    "case+0 opener+0", "case+0 opener+0 tag+0", "case+0 usual+0", "usual+0 upos+0",
    "case+0 suffix2+0 upos+0", "case+0 suffix3+0 upos+0", "case+0 length+0 upos+0",
)
# fmt: on
