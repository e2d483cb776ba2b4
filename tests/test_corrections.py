"""Tagging a text, correcting its table, and fine-tuning on that. No test needs a base's mistake."""

import csv
import pickle
import random
import warnings

import pytest

import wordclass
from wordclass.cli import main
from wordclass.errors import DataError, DataWarning, ModelError
from wordclass.section import Section

TEXT = """The miller carried a lantern into the barn. 'Tis a cold night, he said to the dog.
His daughter counted the sacks and wrote the sum in a book. The dog slept by the door.
Nobody came along the lane until morning. Then a pedlar knocked, and asked for bread."""
CHINESE = "他们在河边种了很多柳树。春天到了，孩子们都来放风筝。这是村里最热闹的时候。"


def table_of(path, text=TEXT, *options):
    assert main(["tag", text, "-o", str(path), *options]) == 0
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def tuned_on(path, rows, base="en"):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t")
        writer.writeheader()
        writer.writerows(rows)
    said = []
    return wordclass.train(path, base=base, on_summary=said.append), said[0]


def place_of(rows, word):
    return next(i for i, row in enumerate(rows) if row["text"] == word)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.tsv"


@pytest.fixture(scope="module")
def small():
    nouns = [f"{a}{b}n" for a in "bdfgklm" for b in ("a", "e", "oo")]
    return wordclass.train([[("the", "DT"), (noun, "NN"), ("runs", "VBZ")] for noun in nouns] * 9)


def test_an_unedited_table_changes_no_tag_and_no_confidence(path):
    tuned, summary = tuned_on(path, table_of(path))

    assert tuned.tag(TEXT) == wordclass.tag(TEXT)
    assert summary.startswith("corrections of tags: none")


def test_a_correction_holds_whichever_column_was_edited_however_the_rows_are_sorted(path):
    rows, before = table_of(path), wordclass.tag(TEXT)
    edits = {
        "lantern": {"tag": "JJ"},
        "sacks": {"upos": "ADV"},
        "into": {"tag": "NN", "upos": "NOUN"},
        "The": {"tag": "UH", "upos": "INTJ"},
    }
    places = [place_of(rows, word) for word in edits]
    for place, edit in zip(places, edits.values(), strict=True):
        rows[place].update(edit)

    tuned, summary = tuned_on(path, sorted(rows, key=lambda row: row["confidence"]))

    doc = tuned.tag(TEXT)
    expected = [("JJ", "ADJ"), ("RB", "ADV"), ("NN", "NOUN"), ("UH", "INTJ")]
    assert [doc[place][1:3] for place in places] == expected
    assert [i for i in range(len(doc)) if doc[i][1:3] != before[i][1:3]] == sorted(places)
    assert f"corrections of tags: 4 in {len(rows)} words; holding: 4" in summary
    assert "lantern: NN (NOUN) -> JJ (ADJ)" in summary
    assert summary.endswith("other tags changed in the text trained on: 0")
    assert tuned.explain(TEXT).to_dict()["tokens"][0]["reason"] == "correction"


@pytest.mark.parametrize(
    ("text", "word", "upos", "tag"),
    [
        ("She has had a cold.", "had", "AUX", "VBN"),
        ("It has become cold.", "become", "AUX", "VBN"),
        ("I saw one of them.", "one", "PRON", "CD"),
        ("He lost his hat.", "his", "DET", "PRP$"),
        ("He lost his hat.", "hat", "VERB", "VB"),
    ],
)
def test_a_tag_stays_beside_a_corrected_upos_if_the_two_can_go_together(
    path, text, word, upos, tag
):
    rows = table_of(path, text)
    rows[place := place_of(rows, word)]["upos"] = upos

    token = tuned_on(path, rows)[0].tag(text)[place]

    assert (token.tag[: len(tag)], token.upos) == (tag, upos)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"tag": "jj"}, ("JJ", "ADJ")),
        ({"tag": "RB "}, ("RB", "ADV")),
        ({"upos": "adv"}, ("RB", "ADV")),
        ({"tag": "ADV", "upos": "ADV"}, ("RB", "ADV")),
        ({"tag": "JJ", "upos": "JJ"}, ("JJ", "ADJ")),
        ({"tag": "JJ", "upos": ""}, ("JJ", "ADJ")),
        ({"tag": "BRAND"}, ("BRAND", "NOUN")),
    ],
)
@pytest.mark.filterwarnings("ignore:.*has UPOS values")
def test_a_slip_that_can_mean_one_thing_is_read_as_that(path, edit, expected):
    rows = table_of(path, "He lit a lantern.")
    rows[3].update(edit)

    assert tuned_on(path, rows)[0].tag("He lit a lantern.")[3][1:3] == expected


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"tag": "ADV"}, "'ADV' is a Universal tag"),
        ({"tag": "verb"}, "'verb' is a Universal tag"),
        ({"upos": "JJ"}, "'JJ' is not a Universal tag; put it in the tag column"),
        ({"upos": "VREB"}, "'VREB' is not a Universal tag; did you mean VERB"),
        ({"tag": "VBZ", "upos": "ADJ"}, "en never has VBZ with ADJ"),
        ({"tag": "NNN"}, "'NNN' is learnt as a new tag; did you mean NN"),
    ],
)
@pytest.mark.filterwarnings("error:.*as a new tag", "ignore:.*has UPOS values")
def test_any_other_slip_is_reported_with_its_line(path, edit, cause):
    rows = table_of(path, "He lit a lantern.")
    rows[3].update(edit)

    with pytest.raises(DataWarning if "new tag" in cause else DataError, match=f"line 3: {cause}"):
        tuned_on(path, rows[::-1])


def test_chinese_corrections_hold_in_both_columns(path):
    rows, before = table_of(path, CHINESE), wordclass.tag(CHINESE)
    edits = {"是": {"upos": "PART"}, "柳树": {"tag": "a"}, "了": {"tag": "v", "upos": "AUX"}}
    places = [place_of(rows, word) for word in edits]
    for place, edit in zip(places, edits.values(), strict=True):
        rows[place].update(edit)

    doc = pickle.loads(pickle.dumps(tuned_on(path, rows, "zh")[0])).tag(CHINESE)

    assert doc.words == before.words
    assert doc[places[0]].upos == "PART"
    assert [doc[place][1:3] for place in places[1:]] == [("a", "ADJ"), ("v", "AUX")]
    assert [i for i in range(len(doc)) if doc[i][1:3] != before[i][1:3]] == sorted(places)


@pytest.mark.parametrize("seed", range(8))
def test_any_corrections_hold_through_a_second_round(small, seed):
    generator, tagger, given = random.Random(seed), small, []
    for first in ("the", "runs"):
        sentences = {
            (first, *generator.choices(["the", "ban", "runs", "zed"], k=4)) for _ in range(6)
        }
        corpus = [
            [(word, generator.choice(["DT", "NN", "VBZ", "NEW"])) for word in words]
            for words in sorted(sentences)
        ]
        wrong = [
            (words, i, tag)
            for words, sentence in zip(sorted(sentences), corpus, strict=True)
            for i, (_, tag) in enumerate(sentence)
            if tagger.tag_words(words)[i].tag != tag
        ]
        tagger, given = wordclass.train(corpus, base=tagger, epochs=5), given + wrong

        assert [
            list(zip(*[d.words, d.tags], strict=True)) for d in tagger.tag_many(sorted(sentences))
        ] == corpus
        assert all(tagger.tag_words(words)[i].tag == tag for words, i, tag in given)


def test_a_frequent_word_changes_only_in_its_phrase_and_a_dictionary_comes_first(small, tmp_path):
    words = ["the", "ban", "runs", "the", "den", "runs"]
    wordclass.train(
        [list(zip(words, ["NN", *small.tag_words(words).tags[1:]], strict=True))], base=small
    ).save(tmp_path / "m.wcm")

    tuned = wordclass.load(tmp_path / "m.wcm")

    assert tuned.tag_words(words[:3]).tags[0] == "NN"
    assert tuned.tag_words(words[3:]).tags[0] == "DT"
    assert tuned.with_dictionary({"the": "VBZ"}).tag_words(words).tags[0] == "VBZ"


@pytest.mark.parametrize(
    ("word", "tag", "corrected", "others"),
    [
        ("ill", "RB", ["He times them ill", "It suits him ill"], ["She is ill", "An ill wind"]),
        ("dear", "NN", ["Yes , dear , I know", "Come here , my dear"], ["It is for my dear Jane"]),
        ("kettle", "VB", ["Police kettle protesters"], ["The kettle is hot", "I bought a kettle"]),
    ],
)
def test_a_known_word_keeps_its_other_sense_and_a_new_one_is_learnt(word, tag, corrected, others):
    base, wanted = wordclass.load("en"), {word: tag, "Zorbo": "BRAND"}
    docs = base.tag_many([each.split() for each in [*corrected, "I love my Zorbo"]])
    corpus = [[(each.text, wanted.get(each.text, each.tag)) for each in doc] for doc in docs]

    tuned = wordclass.train(corpus, base=base)

    assert [tuned.tag(each).tags for each in others] == [base.tag(each).tags for each in others]
    assert tuned.tag("She bought a Zorbo.").tags[3] == "BRAND"


CONLLU = "# text\n1\tthe\t_\t_\tDT\t_\t_\t_\t_\t_\n2\tban\t_\t_\t{}\t_\t_\t_\t_\t_\n\n"


@pytest.mark.parametrize(
    ("contents", "line"),
    [
        ("the/DT den/NN\n\nthe/DT ban/A\nthe/DT ban/B\n", 3),
        ("the\tDT\nban\tA\n\nthe\tDT\nban\tB\n", 2),
        (CONLLU.format("NN") + CONLLU.format("A") + CONLLU.format("B"), 7),
        (
            "sentence\tstart\ttext\ttag\n2\t12\tban\tB\n2\t8\tthe\tDT\n1\t0\tthe\tDT\n1\t4\tban\tA\n",
            5,
        ),
    ],
)
def test_a_correction_that_cannot_hold_is_reported_with_its_line(small, path, contents, line):
    path.write_text(contents, encoding="utf-8")

    with pytest.warns(DataWarning, match=f"table.tsv, line {line}: .*'ban' to A does not hold"):
        wordclass.train(path, base=small, epochs=5)


def test_rows_without_their_sentences_are_reported(small, path):
    rows = table_of(path)

    with pytest.warns(DataWarning, match="only some rows"):
        tuned_on(path, rows[::9], small)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        tuned_on(path, [row for row in rows if row["sentence"] in "14"], small)


def test_the_command_says_what_it_learnt(small, path, capsys):
    small.save(base := path.with_name("base.wcm"))
    path.write_text("the/DT Acme/BRAND runs/VBZ\n", encoding="utf-8")

    assert main(["train", str(path), "--base", str(base), "-o", str(path.with_name("m.wcm"))]) == 0

    said = capsys.readouterr().err
    assert all(part in said for part in ("holding: 1", "new tags: BRAND", "trained on: 0"))


def test_a_corrected_lemma_is_counted_and_one_that_cannot_hold_has_its_line(path):
    path.write_text("form\ttag\tlemma\nzorbs\tNNS\tzirb\n\nzorbs\tNNS\tzarb\n", encoding="utf-8")
    said = []

    lemma = wordclass.train(path, base="en", on_summary=said.append).tag("zorbs").lemmas[0]

    assert "corrections of lemmas: 2; holding: 1" in said[0]
    assert f"line {4 if lemma == 'zirb' else 2}: gives {lemma}" in said[0]


def test_damaged_labels_of_corrections_are_refused(small):
    model = wordclass.train([[("the", "NN")]], base=small)._engine.model(0)
    damaged = Section({"tags": ["a"], "upos": [3]}, model.remembered.section.arrays)

    with pytest.raises(ModelError, match="corrections"):
        model.replaced(corrections=damaged)


def test_a_context_is_the_word_in_its_sentence_without_layout_or_markup():
    doc = wordclass.tag("<p>We <b>don't</b>\n  know.</p><p>Ask Ann.</p>", markup="html")

    assert doc.contexts[1:3] == ["We [do]n't know.", "We do[n't] know."]
    assert doc[-2].context == "Ask [Ann]."
    for part in (doc, doc[1:3], wordclass.tag("Ask Ann.")):
        assert pickle.loads(pickle.dumps(part)).contexts == part.contexts
    assert "context" not in doc.to_dict()["tokens"][0]


def test_a_context_is_cut_short_at_whole_words():
    words = [f"w{number}" for number in range(500)]

    for i, context in enumerate(wordclass.load("en").tag_words(words).contexts):
        before, after = (side.strip("… ").split() for side in context.split(f"[{words[i]}]"))
        assert [*before, words[i], *after] == words[i - len(before) : i + len(after) + 1]
        assert 90 < len(context) < 215
        assert context.startswith("…") == (len(before) < i)


def test_a_context_stays_text_in_a_spreadsheet(path):
    rows = table_of(path, '=HYPERLINK("x") now', "--fields", "text,tag,context")

    assert rows[-1]["context"] == '\'=HYPERLINK("x") [now]'
