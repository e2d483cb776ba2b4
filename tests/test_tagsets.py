import pytest

from wordclass import tagsets

PENN = "NN NNS NNP VB VBD VBZ DT IN JJ RB PRP CC CD . , HYPH ADD NFP -LRB- `` $"
PKU = "n v a d p u w m q r c f t nr ns nt vn Ng Vg Tg na vvn"


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        (PENN, "penn"),
        (PENN + " brand", "penn"),
        ("DT NN VBZ", "penn"),
        ("NN ( ) # TO", "penn"),
        (PKU, "pku"),
        ("r v n", "pku"),
        ("NOUN VERB", "universal"),
        ("SYM X", "universal"),
        ("", None),
        (". ,", None),
        ("N V D", None),
        ("a b c", None),
        ("n v adj det", None),
        ("nn vb dt", None),
        ("n v a d c r p m i e u", None),  # Perseus, where r is a preposition and u punctuation
        ("NN NR VV AD DEG DEC PU CD JJ CC DT P M", None),  # Chinese Treebank
        ("NN NNP JJ RB IN CD CC DT PRP MD . , ( ) VV VC DEC NNB SFN AS", None),  # UD Chinese-GSD
        ("NN NNS AT NP JJ IN CC CD RB VB VBD BEZ PPS CS . ,", None),  # Brown
        ("NN NE ART APPR VVFIN ADJA ADV KON $.", None),  # STTS
        ("ADJ ADV AUX DET NUM PART PUNCT SYM X N V Nc Pre Pro NNP", None),
    ],
)
def test_a_tag_set_is_recognised_by_its_names(tags, expected):
    assert tagsets.recognise(tags.split()) == expected


@pytest.mark.parametrize("tagset", tagsets.TITLES)
def test_every_tag_is_explained_and_maps_to_a_universal_tag(tagset):
    tags = tagsets.tags_of(tagset)
    universal = {tag.name for tag in tagsets.tags_of("universal")}

    assert len(universal) == 17
    assert tagsets.recognise(tag.name for tag in tags) == tagset
    assert all(tag.meaning and tag.examples and tag.upos in universal for tag in tags)


@pytest.mark.parametrize(
    ("tag", "tagset", "upos", "wordnet"),
    [
        ("NNPS", "penn", "PROPN", "n"),
        ("VBG", "penn", "VERB", "v"),
        ("JJS", "penn", "ADJ", "a"),
        ("RBR", "penn", "ADV", "r"),
        ("IN", "penn", "ADP", None),
        ("ad", "pku", "ADV", "r"),
        ("Ng", "pku", "NOUN", "n"),
        ("AUX", "universal", "AUX", "v"),
        ("brand", "penn", "X", None),
        ("NN", None, "X", None),
    ],
)
def test_tags_map_to_universal_and_wordnet(tag, tagset, upos, wordnet):
    assert tagsets.to_universal(tag, tagset) == upos
    assert tagsets.to_wordnet(tag, tagset) == wordnet
