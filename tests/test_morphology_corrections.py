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


def table(path, *rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def test_lemmas_without_tags_are_not_read_as_tags(tmp_path):
    path = table(tmp_path / "a.tsv", ("form", "lemma"), ("The", "the"), ("eldest", "old"))

    with pytest.raises(wordclass.DataError, match=r"a\.tsv, line 1: .* no column 'tag'"):
        wordclass.train(path, base="en")


def test_blank_features_among_corrections_teach_nothing(tmp_path):
    rows = [("The", "DT", ""), ("sheep", "NNS", "number=ptan"), ("were", "VBD", "")]
    path = table(tmp_path / "a.tsv", ("Word", "Tag", "Features"), *rows, ("here", "RB", ""))
    text = "The cat was here."

    tuned = wordclass.train(path, base="en")

    assert tuned.tag(text).feats == wordclass.load("en").tag(text).feats
    assert tuned.tag("The sheep were here").feats[1] == "Number=Ptan"


def test_a_capital_i_has_no_dot_where_the_language_has_such_a_letter(tmp_path):
    rows = [(word, "NOUN", word) for word in ("kap\u0131", "\u0131rmak", "ev", "yol")]
    rows += [("Irmak", "NOUN", "\u0131rmak"), ("Ev", "NOUN", "ev")]
    tagger = wordclass.train(table(tmp_path / "a.tsv", ("word", "upos", "lemma"), *rows))

    assert tagger.tag_words(["I\u015f\u0131k"]).lemmas == ["\u0131\u015f\u0131k"]


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("They were barking", "bark"),
        ("They are banking on it", "bank"),
        ("Then she leaned", "lean"),
        ("She was tying it", "tie"),
    ],
)
def test_a_regular_form_beats_a_rare_edit_or_a_misprint(text, lemma):
    assert wordclass.load("en").tag(text).lemmas[2] == lemma
