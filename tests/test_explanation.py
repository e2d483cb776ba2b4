import json
import math
import re

import pytest
import toys
from hypothesis import given, settings
from hypothesis import strategies as st

import wordclass
from wordclass.analysis.explanation import reasons
from wordclass.analysis.explanation.explain import MAX_CHARACTERS, MAX_WORDS
from wordclass.cli import main
from wordclass.engine.compat import CompatLayer
from wordclass.perceptron.features import BASIC
from wordclass.tagger import Tagger

TEXTBOOK = {"algorithm": "hmm", "order": 2, "smoothing": "add-one"}
OPTIONS = {
    "perceptron": {},
    "basic": {"features": "basic"},
    "hmm": {"algorithm": "hmm"},
    "textbook": TEXTBOOK,
    "unigram": {"algorithm": "unigram"},
}
LESSON = ["云南", "全面", "完成", "党报", "党刊", "发行", "任务"]
DICTIONARY = {"like fish": "brand", "cats": "VERB", "党报党刊": "nz", "发行": None, "全面": False}
PIECES = [
    *("we", "like", "fish", "the", "cats", "Swimming", "1998", "１２", "привет", "😀", "a@b.org"),
    *(*LESSON, "發行", "黨報", "。", ".", "!", " ", " ", " ", "\n", "\n\n", "", "\0", "\ud800"),
]


@pytest.fixture(scope="module", params=OPTIONS)
def taggers(request):
    english, chinese = (
        wordclass.train(corpus, **OPTIONS[request.param])._engine.model(0).replaced(name=name)
        for corpus, name in [("toy", "english"), ("toy-zh", "chinese")]
    )
    plain = [toys.tagger_of(english), toys.tagger_of(chinese), toys.tagger_of(english, chinese)]
    return [*plain, *(tagger.with_dictionary(DICTIONARY) for tagger in plain)]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.booleans(), st.integers(0, 5))
def test_explain_agrees_with_tag(taggers, pieces, raw, choice):
    tagger, text = taggers[choice], "".join(pieces)
    doc = tagger.tag(text) if raw else tagger.tag_words(pieces)

    explanation = tagger.explain(text if raw else pieces)
    data = explanation.to_dict()

    assert [(t["text"], t["tag"], t["upos"]) for t in data["tokens"]] == [t[:3] for t in doc]
    for token in data["tokens"]:
        candidates = token["candidates"]
        assert (candidates[0]["tag"], candidates[0]["upos"]) == (token["tag"], token["upos"])
        assert all(each["score"] <= candidates[0]["score"] for each in candidates)
        if data["algorithm"] == "perceptron":
            for each in candidates:
                assert sum(f["weight"] for f in each["features"]) == pytest.approx(each["score"])
    for gap in data["boundaries"]:
        if gap["reason"] == "scored":
            assert (gap["score"] > 0) == (gap["offset"] in doc.starts)
        assert gap["reason"] != "dictionary" or choice >= 3
    if data["algorithm"] != "unigram":
        for sentence in explanation._contents.sentences:
            for decision in reasons.word_decisions(sentence):
                total = sum(source.weight for source in decision.sources)
                assert total == pytest.approx(decision.lead, abs=1e-6)
    json.dumps(data, allow_nan=False)


@pytest.mark.parametrize(
    "text", ["", "we like fish привет \ud800", "云南全面完成党报党刊 发行 1998"]
)
def test_every_kind_of_word_can_be_shown(taggers, text):
    explanation = taggers[-1].explain(text)

    for shown in (str(explanation), explanation.to_html()):
        assert ("no words" if not text else "fish" if "fish" in text else "发行") in shown
        shown.encode()


def test_the_textbook_lattice_matches_hand_arithmetic():
    data = wordclass.train("toy", **TEXTBOOK).explain(["we", "fish"]).to_dict()

    verb, noun = data["tokens"][1]["candidates"][:2]
    assert (verb["tag"], verb["previous"], noun["tag"]) == ("VERB", "PRON", "NOUN")
    assert (verb["emission"], verb["transition"]) == pytest.approx((2 / 14, 4 / 7))
    assert (noun["emission"], noun["transition"]) == pytest.approx((5 / 14, 1 / 7))
    assert data["score"] == pytest.approx(math.log(4 / 10 * 3 / 11 * 4 / 7 * 2 / 14))


def test_the_lesson_holds_a_transition_outvotes_the_word_and_the_perceptron_is_right():
    explanation = wordclass.train("toy-zh", **TEXTBOOK).explain(LESSON)
    (sentence,) = explanation._contents.sentences

    decision = list(reasons.word_decisions(sentence))[5]

    assert (decision.winner.text, decision.rival.text) == ("v", "vn")
    assert decision.sources[0].name.startswith("transition n→v")
    assert decision.sources[0].name in str(explanation)
    assert " ".join(wordclass.train("toy-zh").tag_words(LESSON).tags) == "ns ad v n n vn n"


def test_words_that_were_not_scored_say_what_settled_them():
    corpus = [[("the", "DT"), (noun, "NN")] for noun in ("dog", "cat", "cow")] * 200
    tagger = wordclass.train(corpus).with_dictionary({"Acme": "brand"})

    explanation = tagger.explain("the Acme привет")

    tokens = explanation.to_dict()["tokens"]
    assert [token["reason"] for token in tokens] == ["lexicon", "dictionary", "script"]
    assert all(cause in str(explanation) for cause in ("lexicon", "user dictionary", "script"))


def test_a_tag_that_conventions_rewrite_says_so():
    def rename(model, labels):
        return CompatLayer([old._replace(tag=old.tag.replace("PRON", "PRP")) for old in labels])

    explanation = Tagger(wordclass.train("toy", "hmm")._engine.with_compat(rename)).explain(
        "we swim"
    )

    tokens = explanation.to_dict()["tokens"]
    assert [(t["tag"], t["reason"]) for t in tokens] == [("PRP", "convention"), ("VERB", "scored")]
    assert "conventions" in str(explanation)


def test_an_hmm_names_the_suffix_of_an_unseen_word():
    corpus = [[("is", "VBZ"), (verb, "VBG")] for verb in ("going", "asking", "eating")]

    assert "suffix -ing" in str(wordclass.train(corpus, "hmm").explain(["is", "zooming"]))


def test_raw_chinese_has_a_reason_for_every_gap():
    explanation = wordclass.train("toy-zh").explain("邮局发行党报")

    gaps = explanation.to_dict()["boundaries"]
    assert [gap["boundary"] for gap in gaps] == [False, True, False, True, False]
    assert all(sum(f["weight"] for f in gap["features"]) == gap["score"] for gap in gaps)
    assert "邮局|发行党" in str(explanation)


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("x" * (MAX_CHARACTERS + 1), "20,000 characters"),
        ("a " * (MAX_WORDS + 1), "1,000 words"),
        (["a"] * 10**6, "1,000 words"),
    ],
    ids=["characters", "text", "words"],
)
def test_too_long_a_text_is_refused_with_the_limit(source, limit):
    with pytest.raises(wordclass.DataError, match=limit):
        wordclass.train("toy", "unigram").explain(source)


def test_the_command_prints_tables_or_json_and_writes_a_page(tmp_path, capsys):
    model, page = str(tmp_path / "m.wcm"), tmp_path / "why.html"
    wordclass.train("toy", **TEXTBOOK).save(model)
    command = ["explain", "we fish. [red]\x1b[2J", "--model", model, "--from", "tokens"]

    assert main([*command, "--json", "--html", str(page)]) == 0
    assert json.loads(capsys.readouterr().out)["tokens"][1]["text"] == "fish."
    assert "Viterbi lattice" in page.read_text(encoding="utf-8")
    assert main(command) == 0
    output = capsys.readouterr().out
    assert "[red]\\x1b[2J" in output and "\x1b" not in output


def test_two_models_that_share_a_name_each_explain_their_own_text(tmp_path):
    both = toys.tagger_of(toys.english()._engine.models[0], toys.chinese()._engine.models[0])
    both.save(tmp_path / "both.wcm")

    for tagger in (both, wordclass.load(tmp_path / "both.wcm")):
        for alone, text in [(toys.english(), "The dog barks."), (toys.chinese(), "他在北京工作。")]:
            found, expected = tagger.explain(text).to_dict(), alone.explain(text).to_dict()
            assert found["tokens"] == expected["tokens"]
            assert found["boundaries"] == expected["boundaries"]
        assert [model.name for model in tagger._engine.models] == ["perceptron", "perceptron-2"]


@pytest.mark.parametrize("text", ["Does the red button on the left really help?", "研究生命的起源"])
def test_a_few_sources_account_for_each_lead_and_their_features_for_them(text):
    explanation = wordclass.load().explain(text)

    data = explanation.to_dict()
    contested = [token for token in data["tokens"] if token["rival"] is not None]
    assert contested
    for token in contested:
        winner, rival = (token["candidates"][i]["score"] for i in (0, token["rival"]))
        assert (
            sum(source["weight"] for source in token["sources"]) == token["lead"] == winner - rival
        )
    for gap in data["boundaries"]:
        assert sum(each["weight"] for each in gap["sources"]) == gap["score"] or not gap["features"]
    for decision in contested + data["boundaries"]:
        assert len(decision["sources"]) <= 9
        for source in decision["sources"]:
            assert sum(feature["weight"] for feature in source["features"]) == source["weight"]
    for shown in (str(explanation), explanation.to_html()):
        assert "the word itself" in shown
        assert "other features" not in shown


@pytest.mark.parametrize("text", ["Her dog can run.", "研究生命的起源"])
def test_the_printed_features_add_up_to_their_row_and_a_key_explains_the_columns(text):
    shown = str(wordclass.load().explain(text))

    rows = re.findall(r"([-+][\d,]+)  \w.*\n((?: +[-+][\d,]+ \w.*\n)+)", shown)
    assert rows
    for weight, features in rows:
        parts = [line.split()[0].replace(",", "") for line in features.splitlines()]
        assert sum(map(int, parts)) == int(weight.replace(",", ""))
    assert shown.count("Over is the runner-up") == shown.count("--all") == 1


def test_features_of_letter_case_length_and_edges_are_in_plain_words():
    corpus = [[("Her", "A"), ("x", "B")], [("x", "B"), ("x", "B"), ("x", "B"), ("her", "C")]] * 30
    features = BASIC._replace(templates=("recased+0", "suffix4+0"), tiebreakers=("label-3",))

    token = wordclass.train(corpus, features=features).explain(["Her", "x"]).to_dict()["tokens"][0]

    assert {each["name"] for one in token["candidates"] for each in one["features"]} >= {
        'word is usually C when written "her"',
        "word is among the first 3 in the sentence",
        "word is shorter than 4 characters",
    }


def test_evidence_is_credited_to_the_word_that_it_comes_from():
    corpus = [[("x", tag), (after, "C")] for tag, after in [("A", "up"), ("B", "down")]] * 30
    features = BASIC._replace(templates=("lower+1", "lower-1"), tiebreakers=())

    token = wordclass.train(corpus, features=features).explain(["x", "up"]).to_dict()["tokens"][0]

    assert token["sources"][0]["name"] == "the next word"
    assert token["sources"][0]["features"][0]["name"] == 'next word is "up"'
