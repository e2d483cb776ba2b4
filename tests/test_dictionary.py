import random

import pytest
import toys

from wordclass import DataError
from wordclass.doc import overrides_in, sentence_count


def tagged(tagger, text):
    return [(token.text, token.tag) for token in tagger.tag(text)]


@pytest.mark.parametrize("algorithm", ["perceptron", "hmm", "unigram"])
@pytest.mark.parametrize(
    "entry", ["New York", "C++", "and/or", "Yahoo! Mail", "a·b", "β-D 2", "don't"]
)
def test_an_entry_wins_whatever_it_contains(algorithm, entry):
    doc = toys.english(algorithm).with_dictionary({entry: "brand"}).tag(f"We like {entry} too.")
    assert doc.words == ["We", "like", entry, "too", "."]
    assert doc[2][1:3] == ("brand", "X")
    assert (doc[2].confidence, sentence_count(doc)) == (1, 1)


@pytest.mark.parametrize("entry", ["马丁·路德·金", "C++", "iPhone 15", "TCP/IP", "β受体", "云原生"])
def test_an_entry_wins_in_chinese(entry):
    tagger = toys.chinese().with_dictionary({entry: "nz"})
    assert (entry, "nz") in tagged(tagger, f"我们喜欢{entry}。")


@pytest.mark.parametrize("force", [False, True])
def test_in_spaced_text_an_entry_matches_whole_tokens_in_their_case(force):
    tagger = toys.english().with_dictionary({"cat": "pet", "he dog": "pet"}, force)
    doc = tagger.tag("The dog, a Cat, a bobcat, cats and a cat.")
    assert [token.start for token in doc if token.tag == "pet"] == [37]


def test_an_entry_spans_a_wrapped_line_but_not_a_paragraph():
    tagger = toys.english().with_dictionary({"New  York": None})
    wrapped = (
        "Mary and the dog and the cat and all of the fish in the river live in New\r\nYork now."
    )
    assert "New\r\nYork" in tagger.tokenize(wrapped)
    assert tagger.tokenize("New\n\nYork") == ["New", "York"]


def leftmost_longest(text, entries, starts=None, ends=None):
    found, start = [], 0
    while start < len(text):
        fitting = [entry for entry in entries if text.startswith(entry, start)]
        if starts is not None:
            fitting = [entry for entry in fitting if start in starts and start + len(entry) in ends]
        word = max(fitting, key=len, default="")
        found += [(start, word)] if word else []
        start += len(word) or 1
    return found


def test_forced_matches_agree_with_a_plain_search():
    generator = random.Random(3)
    for _ in range(100):
        entries = {
            "".join(generator.choices("精美的礼", k=generator.randint(1, 5))) for _ in range(12)
        }
        tagger = toys.chinese().with_dictionary(dict.fromkeys(entries, "hit"), force=True)
        text = "".join(generator.choices("精美的礼", k=60))
        hits = [(token.start, token.text) for token in tagger.tag(text) if token.tag == "hit"]
        assert hits == leftmost_longest(text, entries)


@pytest.mark.parametrize("tail", ["", " 。中"])
def test_spaced_matches_agree_with_a_plain_search_between_token_edges(tail):
    generator = random.Random(6)
    pieces = ["do", "n't", "can", "not", " ", " ", " a", ",", "(", "+", "-", "1"]

    def phrase(length):
        return " ".join("".join(generator.choices(pieces, k=length)).split()) or "a"

    for _ in range(200):
        entries, text = {phrase(generator.randint(1, 3)) for _ in range(40)}, phrase(40) + tail
        plain = toys.english().tag(text)
        doc = toys.english().with_dictionary(dict.fromkeys(entries, "hit")).tag(text)
        hits = [(token.start, token.text) for token in doc if token.tag == "hit"]
        assert hits == leftmost_longest(text, entries, plain.starts, plain.ends)


def test_an_entry_does_not_tear_a_common_word_unless_forced():
    brands = {"美的": "brand", "华为": "brand"}
    careful = toys.chinese().with_dictionary(brands)
    assert careful.tokenize("精美的礼物") == ["精美", "的", "礼物"]
    assert careful.tokenize("感情升华为艺术") == ["感情", "升华", "为", "艺术"]
    assert ("华为", "brand") in tagged(careful, "他在华为工作。")
    assert toys.chinese().with_dictionary(brands, True).tokenize("精美的") == ["精", "美的"]


def test_an_entry_can_say_never_one_word():
    assert toys.chinese().with_dictionary({"北京": False}).tokenize("在北京") == ["在", "北", "京"]
    english = toys.english().with_dictionary({"website": False, "e-mail": False, "-mail": False})
    assert english.tokenize("website e-mail") == ["web", "site", "e", "-", "mail"]
    assert english.tag_words(["website"]).words == ["website"]


@pytest.mark.parametrize("algorithm", ["perceptron", "hmm"])
@pytest.mark.parametrize(("modal", "determiner"), [("MD", "DT"), ("AUX", "DET")])
def test_a_given_tag_informs_its_neighbours(algorithm, modal, determiner):
    for tag, following in ((modal, "VB"), (determiner, "NN")):
        tagger = toys.english(algorithm).with_dictionary({"zork": tag})
        assert tagger.tag_words(["zork", "fish", "."]).tags[:2] == [tag, following]


def test_without_a_tag_the_tagger_decides():
    doc = toys.english().with_dictionary({"web site": None}).tag("The web site is red.")
    assert doc.tags == toys.english().tag_words(["The", "web site", "is", "red", "."]).tags
    assert overrides_in(doc) == [None] * 5


def test_given_words_take_tags_but_are_never_joined():
    tagger = toys.english().with_dictionary({"New York": "place", "Москва": "place"})
    doc = tagger.tag_words(["New", "York", "New York", "Москва"])
    assert overrides_in(doc) == [None, None, "dictionary", "dictionary"]
    assert doc.tags[2:] == ["place", "place"]


def test_dictionaries_add_up_and_leave_the_first_tagger_alone():
    first = toys.english().with_dictionary({"dog": "a", "cat": "b"})
    second = first.with_dictionary({"cat": "c", "fish": "a"}).with_dictionary({})
    assert second.tag("dog cat fish").tags == ["a", "c", "a"]
    assert first.tag("dog cat").tags == ["a", "b"]
    assert toys.english().tag("The dog").tags == ["DT", "NN"]


@pytest.mark.parametrize(
    ("entries", "error", "message"),
    [
        ({" ": None}, DataError, "from 1 to 256"),
        ({"a" * 257: None}, DataError, "from 1 to 256"),
        ({str(i): str(i) for i in range(8001)}, DataError, "8,001 tags"),
        ({5: "n"}, TypeError, "must be a str"),
        ({"word": 0}, TypeError, "None or False"),
    ],
)
def test_bad_entries_are_refused(entries, error, message):
    with pytest.raises(error, match=message):
        toys.english().with_dictionary(entries)
