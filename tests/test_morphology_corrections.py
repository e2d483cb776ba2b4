"""Putting lemmas and features right: by fine-tuning, and with a dictionary."""

import pickle

import inflected
import pytest
import toys
from command import output_of

import wordclass

OTHERS = "The children were running home. She has two older sisters, and he bought their boxes."


def analysis(tagger, text):
    return [(token.lemma, token.feats) for token in tagger.tag(text)]


def tuned(path, text, changes, *options):
    """``en``, taught its own output for the text, with some strings in it replaced."""
    output = output_of("tag", "--model", "en", "--to", path.suffix[1:], *options, text)
    for old, new in changes.items():
        assert old in output
        output = output.replace(old, new)
    path.write_text(output, encoding="utf-8")
    return wordclass.train(path, base="en")


def test_corrected_lemmas_and_features_hold_in_other_sentences(tmp_path):
    changes = {
        "\tmice\tmouse\t": "\tmice\trodent\t",
        "\tLondon\tLondon\t": "\tLondon\tLONDON\t",
        "\tteam\tNOUN\tNN\tNumber=Sing": "\tteam\tNOUN\tNN\tNumber=Coll",
    }
    text = "We saw the mice in London. The team won."
    tagger = tuned(tmp_path / "a.conllu", text, changes)

    doc = tagger.tag("Mice from London bit our team, and two mice left.")

    assert [doc.lemmas[i] for i in (0, 2, 9)] == ["rodent", "LONDON", "rodent"]
    assert doc.feats[5] == "Number=Coll"
    assert analysis(tagger, OTHERS) == analysis(wordclass.load("en"), OTHERS)


def test_corrections_without_them_keep_those_of_the_base():
    tagger = wordclass.train([[("my", "PRP$"), ("Zorbo", "BRAND")]], base="en", epochs=20)

    assert analysis(tagger, OTHERS) == analysis(wordclass.load("en"), OTHERS)
    assert tagger.tag_words(["my", "Zorbo"]).lemmas == ["my", "Zorbo"]


@pytest.mark.parametrize(
    ("name", "changes", "options"),
    [
        ("a.conllu", {"\tVERB\tVBD\t": "\tNOUN\tNN\t"}, []),
        ("a.conllu", {"\tVBD\t": "\tNN\t"}, []),
        ("a.tsv", {"\tVBD\t": "\tNN\t"}, ["--fields", "sentence,text,tag,upos,lemma,feats"]),
    ],
)
def test_values_left_beside_a_corrected_tag_are_not_learnt(name, changes, options, tmp_path):
    tagger = tuned(tmp_path / name, "The band saw it.", changes, *options)
    saw = tagger.tag("The band saw it.")[2]
    assert (saw.tag, saw.lemma, saw.feats) == ("NN", "saw", "Number=Sing")


def test_a_lemma_corrected_with_its_tag_is_learnt(tmp_path):
    changes = {"\tsee\tVERB\tVBD\t": "\tsaw-tool\tNOUN\tNN\t"}
    tagger = tuned(tmp_path / "a.conllu", "The band saw it.", changes)
    assert tagger.tag("The band saw it.").lemmas[2] == "saw-tool"


def test_a_base_without_them_learns_them():
    base = inflected.trained(inflected.sentences(50), morphology="none")
    tagger = inflected.trained(corpus := inflected.sentences(50), base=base, epochs=2)
    assert inflected.analysed(tagger, corpus)[0] == inflected.column(corpus, 1)


def test_a_dictionary_gives_lemmas_to_the_words_that_it_matches(tmp_path):
    entries = {"balojn": ("N", "ball"), "la kelo": (None, "the  cellar"), "duloj": "N"}
    tagger = inflected.tagger().with_dictionary(entries)
    tagger.save(tmp_path / "m.wcm")

    for each in (tagger, wordclass.load(tmp_path / "m.wcm"), pickle.loads(pickle.dumps(tagger))):
        doc = each.tag("La duloj balas la balojn, la\nkelo.")
        assert [doc.lemmas[i] for i in (1, 4, 6)] == ["dulo", "ball", "the cellar"]
        assert each.tag_words(["la", "balojn"]).lemmas == ["la", "ball"]
        assert each.tag_words(["la", "Balojn"]).lemmas == ["la", "balo"]


def test_the_later_entry_wins_as_a_whole():
    first = inflected.tagger().with_dictionary({"baloj": ("N", "a"), "keloj": ("N", "b")})
    words = ["baloj", "keloj"]

    assert first.with_dictionary({"baloj": ("N", "c")}).tag_words(words).lemmas == ["c", "b"]
    assert first.with_dictionary({"baloj": "N"}).tag_words(words).lemmas == ["balo", "b"]
    assert first.tag_words(words).lemmas == ["a", "b"]


def test_a_dictionary_gives_lemmas_to_a_model_that_has_none():
    doc = toys.english().with_dictionary({"barks": ("VBZ", "bark")}).tag("The dog barks")
    assert (doc.lemmas, doc.feats) == ([None, None, "bark"], [None] * 3)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "word\ttag\tlemma\nbaloj\tN\tball\nkeloj\tN\t_\nduloj\tN\n"),
        ("a.csv", "Lemma,Word\nball,baloj\n,keloj\n"),
    ],
)
def test_a_dictionary_file_may_have_a_column_of_lemmas(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    doc = inflected.tagger().with_dictionary(tmp_path / name).tag("La baloj balas la keloj")
    assert doc.lemmas == ["la", "ball", "bali", "la", "kelo"]


def test_a_word_with_two_lemmas_in_one_file_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("word,lemma\naxes,axe\naxes,axis\n")
    with pytest.raises(wordclass.DataError, match=r"line 3.*already has the lemma 'axe'"):
        inflected.tagger().with_dictionary(tmp_path / "a.csv")


@pytest.mark.parametrize("value", [("N", 1), ("N", None), ("N",), ("N", "a", "b"), (1, "a")])
def test_an_entry_that_is_no_pair_of_a_tag_and_a_lemma_is_refused(value):
    with pytest.raises(TypeError, match="a pair of a tag and a lemma"):
        inflected.tagger().with_dictionary({"baloj": value})
