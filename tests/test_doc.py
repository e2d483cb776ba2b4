import copy
import json
import pickle
import random
from typing import get_type_hints

import pytest

from wordclass.doc import doc_from_tokens, sentence_count
from wordclass.errors import UsageError
from wordclass.fields import FIELDS, Token

TEXT = " Dogs bark.  Cats 睡 "
SENTENCES = [
    [(1, 5, "NNS", "NOUN", 0.5), (6, 10, "VBP", "VERB", 0.75), (10, 11, ".", "PUNCT", 1.0)],
    [(13, 17, "NNS", "NOUN", 0.25), (18, 19, "X", "X", 0.0)],
]


@pytest.fixture
def doc():
    return doc_from_tokens(TEXT, SENTENCES, "toy")


def test_columns_and_tokens_agree(doc):
    assert doc.words == ["Dogs", "bark", ".", "Cats", "睡"]
    assert doc.tags == ["NNS", "VBP", ".", "NNS", "X"]
    assert doc[1] == doc[-4] == Token("bark", "VBP", "VERB", 6, 10, 0.75)
    columns = doc.words, doc.tags, doc.upos, doc.starts, doc.ends, doc.confidences
    assert list(doc) == list(zip(*columns, strict=True))
    assert (doc.text, doc.model, len(doc)) == (TEXT, "toy", 5)


def test_a_sentence_reads_like_a_doc_and_keeps_its_offsets(doc):
    first, second = doc.sentences
    assert (first.text, second.text) == ("Dogs bark.", "Cats 睡")
    assert (second.start, second.end, second.model) == (13, 19, "toy")
    assert second.words == ["Cats", "睡"]
    assert second[0] == doc[3]
    assert second.sentences == [second]
    assert sentence_count(doc) == 2


def test_every_slice_matches_a_list(doc):
    bounds = [None, *range(-7, 8)]
    for part in [slice(a, b, step) for a in bounds for b in bounds for step in (1, 2, -1)]:
        assert list(doc[part]) == list(doc)[part]
    assert [sentence.words for sentence in doc[1:4].sentences] == [["bark", "."], ["Cats"]]


@pytest.mark.parametrize("index", [5, -6, 10**30])
def test_an_index_out_of_range_is_an_index_error(doc, index):
    with pytest.raises(IndexError):
        doc[index]


def test_equality_covers_tags_and_sentence_ends(doc):
    assert doc == doc_from_tokens(TEXT, SENTENCES, "another name")
    assert doc != doc_from_tokens(TEXT, [SENTENCES[0] + SENTENCES[1]])
    assert doc != doc_from_tokens(TEXT, [SENTENCES[0], [SENTENCES[1][0], (18, 19, "v", "X", 0.0)]])
    assert doc != doc.words


def test_docs_and_slices_pickle(doc):
    for original in (doc, doc.sentences[1], doc[2:2]):
        restored = pickle.loads(pickle.dumps(original))
        assert restored == original == copy.deepcopy(original)
        assert (restored.words, restored.model) == (original.words, original.model)


def test_every_field_is_a_column_an_attribute_and_a_key(doc):
    for part in (doc, doc[1:4], pickle.loads(pickle.dumps(doc))):
        rows = json.loads(json.dumps(part.to_dict(FIELDS)))["tokens"]
        for name, field in FIELDS.items():
            assert [getattr(token, name) for token in part] == getattr(part, field.column)
            assert [row[name] for row in rows] == getattr(part, field.column)
    assert list(get_type_hints(Token)) == list(FIELDS)


def test_to_dict_gives_sentences_and_chosen_fields(doc):
    assert doc[2:].to_dict(["upos", "form"]) == {
        "text": ".  Cats 睡",
        "start": 10,
        "sentences": [
            {"model": "toy", "first": 0, "words": 1},
            {"model": "toy", "first": 1, "words": 2},
        ],
        "tokens": [
            {"upos": "PUNCT", "form": "."},
            {"upos": "NOUN", "form": "Cats"},
            {"upos": "X", "form": "睡"},
        ],
    }
    with pytest.raises(UsageError, match="no field 'word'; choose from text, tag"):
        doc.to_dict(["word"])


def test_an_annotation_survives_slicing_and_pickling_but_is_not_unpacked():
    forms = ["dogs", "", None, "cats", "睡"]
    doc = doc_from_tokens(TEXT, SENTENCES, form=forms)

    assert doc[1:][1:3].forms == pickle.loads(pickle.dumps(doc[2:4])).forms == forms[2:4]
    assert doc.sentences[1][0].form == pickle.loads(pickle.dumps(doc[3])).form == "cats"
    assert (doc.forms, len(doc[0]), doc[0]._replace(text="Hi").form) == (forms, 6, "Hi")
    with pytest.raises(AttributeError):
        _ = doc[0].no_such_field


def test_repr_is_short(doc):
    assert str(doc) == "Dogs/NNS bark/VBP ./. Cats/NNS 睡/X"
    long = doc_from_tokens("a" * 5000, [[(i, i + 1, "DT", "DET", 1.0) for i in range(5000)]])
    assert repr(long).endswith("a/DT ... (5,000 words)'>")


def test_a_span_outside_the_text_is_refused():
    with pytest.raises(ValueError, match="outside the text"):
        doc_from_tokens("ab", [[(1, 3, "X", "X", 0.0)]])


@pytest.mark.parametrize("alphabet", ["ab\0", "a\0\xe9", "a\0\u6161\u0100", "a\0\U00010061\ud800"])
def test_reused_strings_are_never_another_word(alphabet):
    generator = random.Random(1)
    text = "".join(generator.choices(alphabet, k=40_000))
    spans = [(start, min(start + generator.randrange(20), len(text))) for start in range(len(text))]
    doc = doc_from_tokens(text, [[(start, end, "X", "X", 0.0) for start, end in spans]])
    assert doc.words == doc.words == [text[start:end] for start, end in spans]


def test_a_frequent_word_is_one_string():
    words = doc_from_tokens(
        "word" * 500, [[(i, i + 4, "", "", 0) for i in range(0, 2000, 4)]]
    ).words
    assert words[-1] is words[-2]


@pytest.mark.parametrize(
    "change",
    [
        lambda items: items.pop(),
        lambda items: items.clear(),
        lambda items: items.reverse(),
        lambda items: items.sort(key=len),
        lambda items: items.append(None),
        lambda items: items.__setitem__(0, None),
        lambda items: items.__iadd__([None]),
    ],
)
def test_changing_the_sentences_changes_only_that_list(doc, change):
    before, sentences, model = list(doc.sentences), doc.sentences, list(doc.sentences)

    change(sentences)
    change(model)

    assert sentences == list(sentences) == sentences[:] == copy.copy(sentences) == model != before
    assert doc.sentences == copy.copy(doc.sentences) == before
    assert pickle.loads(pickle.dumps(doc.sentences)) == before
