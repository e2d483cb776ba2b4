"""Tokens, multiword tokens and sentences, as a corpus teaches them."""

import io
import json
import pickle
import random
import re
import textwrap

import contracted
import pyarrow as pa
import pytest
from command import output_of
from contracted import UNSEEN_STEMS, conllu_of, forms_of, sentences, tagger, text_of, trained
from udtools import udeval

import wordclass
from wordclass.readers.corpus import as_corpus
from wordclass.training.boundaries.multiwords import Edge, edges_of


def cut(text, by=None):
    return [sentence.forms for sentence in (by or tagger()).tag(text).sentences]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "toy.wcm"
    tagger().save(path)
    return path


def test_every_convention_holds_for_words_that_training_never_saw(model):
    corpus = sentences(60, UNSEEN_STEMS, seed=1)
    assert cut(text_of(corpus), wordclass.load(model)) == forms_of(corpus)


def test_words_that_spell_their_token_have_their_own_characters():
    doc = tagger().tag("Mi zorbarlo il-frigu.")
    assert [(t.text, t.form, t.multiword, t.start, t.end, t.upos) for t in doc[1:4]] == [
        ("zorbar", "zorbar", "zorbarlo", 3, 9, "VERB"),
        ("lo", "lo", "zorbarlo", 9, 11, "PRON"),
        ("il-", "il-", None, 12, 15, "DET"),
    ]


def test_other_words_share_their_tokens_span():
    doc = tagger().tag("Mi banar du kinu.")
    expected = [("du", "de", "du", 9, 11, "ADP", "de"), ("du", "le", "du", 9, 11, "DET", "le")]
    for each in (doc, pickle.loads(pickle.dumps(doc)), doc.sentences[0]):
        tokens = [each[2], pickle.loads(pickle.dumps(list(each)[3]))]
        found = [(t.text, t.form, t.multiword, t.start, t.end, t.upos, t.lemma) for t in tokens]
        assert found == expected
    assert (doc[3:].forms, doc[3:4].multiwords) == (["le", "kinu", "."], ["du"])
    assert tagger().tokenize(doc.text) == doc.forms


@pytest.mark.parametrize(
    ("token", "forms"),
    [("Du", ["De", "le"]), ("DU", ["DE", "LE"]), ("Banándole", ["Banando", "le"])],
)
def test_words_take_their_tokens_case(token, forms):
    assert tagger().tag(f"Mi kinar {token} kinu.").forms[2:4] == forms


def test_an_explanation_shows_the_words():
    assert "de/ADP le/DET" in str(tagger().explain("Mi banar du kinu."))


def test_given_words_and_dictionary_entries_are_never_split():
    assert tagger().tag_words(["du", "banarlo"]).forms == ["du", "banarlo"]
    listed = tagger().with_dictionary({"zorbarlo": "PROPN"})
    assert listed.tag("Mi zorbarlo du kinu.").forms == ["Mi", "zorbarlo", "de", "le", "kinu", "."]


@pytest.mark.parametrize(
    "token",
    [
        "https://il-ban.example/we-arlo",
        "il-ban@example.org",
        "3.141,5",
        "2024-03-09",
        "@we_banarlo",
        "👩‍👩‍👧",
        ":-)",
    ],
)
def test_addresses_numbers_and_emoji_stay_whole(token):
    assert token in tagger().tag(f"Mi banar {token} du kinu.").forms


@pytest.mark.parametrize("space", ["\n", "\r\n", "  ", "\xa0"])
def test_a_word_has_plain_spaces_however_it_is_set(space):
    text = f"Mi zorbándole du kinu. Mi zorbar con{space}frigu du kinu. Mi banar du kinu."
    doc, plain = tagger().tag(text), tagger().tag(text.replace(space, " "))
    assert "con frigu" in doc.forms
    assert (doc.forms, doc.tags, doc.lemmas) == (plain.forms, plain.tags, plain.lemmas)
    listed = wordclass.load("en").with_dictionary({"New York": "NNP"})
    assert (
        listed.tag(f"We went on and on to New{space}York, and it was late.").forms[6] == "New York"
    )


@pytest.mark.parametrize("token", ["1,000", "9:30", "https://example.org/a-b"])
def test_a_number_or_address_stays_whole_after_an_article(token):
    assert tagger().tokenize(f"Mi banar il-{token} du kinu.")[-5].endswith(token)


def test_only_numbers_like_those_of_training_join_across_a_space():
    corpus = [[(word, "X") for word in ["mi", f"{i} {i + 99}", "ka", "."]] for i in range(1, 100)]
    assert wordclass.train(corpus).tokenize("mi 12 345 ka 2019 20") == [
        *["mi", "12 345", "ka", "2019", "20"]
    ]


def test_a_contraction_of_known_words_makes_no_new_ones():
    def sentence(ending):
        token = "aux" + ending, True, [("à", "ADP"), ("les" + ending, "PRON")]
        return [token, ("banu", True, [("banu", "NOUN")])]

    french = trained(conllu_of([sentence("quels"), sentence("quelles")] * 20))
    assert french.tokenize("auxquels auxiliaire") == ["à", "lesquels", "auxiliaire"]


def test_a_word_with_a_space_can_be_forbidden():
    assert tagger().with_dictionary({"con kinu": False}).tokenize("con kinu") == ["con", "kinu"]


def test_addresses_and_emoji_are_their_own_lemmas():
    words = ["@kinándole", "https://example.org/A", "😀"]
    assert tagger().tag_words(words).lemmas == words


def test_wrapped_text_without_capitals_keeps_its_sentences():
    chance = random.Random(0)
    nouns = ["학교", "사람이", "나무를", "바다에서", "우리"]
    corpus = [[*chance.choices(nouns, k=chance.randint(3, 9)), "간다"] for _ in range(130)]
    korean = wordclass.train([[(word, "X") for word in words] for words in corpus[:120]])
    text = " ".join(map(" ".join, corpus[120:]))
    assert cut(textwrap.fill(text, 30), korean) == corpus[120:]


def test_lines_that_are_not_wrapped_end_sentences():
    lines = ["Kinu con", "Banu du kinu ta' gestu sur du mivu", "Tarmu", "Denu gavu"]
    assert len(cut("\n".join(lines))) == len(lines)


def test_conllu_has_range_lines(model):
    text = output_of(
        "tag", "Mi banarlo du, kinu.", "--model", model, "--to", "conllu", "--fields", "upos"
    )
    rows = [line.split("\t") for line in text.splitlines() if line[:1].isdigit()]
    assert text.startswith("# newdoc id = ")
    assert "# text = Mi banarlo du, kinu.\n" in text
    assert [(row[0], row[1], row[9]) for row in rows[:8]] == [
        *[("1", "Mi", "_"), ("2-3", "banarlo", "_"), ("2", "banar", "_"), ("3", "lo", "_")],
        *[("4-5", "du", "SpaceAfter=No"), ("4", "de", "_"), ("5", "le", "_"), ("6", ",", "_")],
    ]


@pytest.mark.parametrize("format", ["slash", "vertical", "conllu", "jsonl", "tsv", "vrt"])
def test_every_format_reads_back_as_the_same_words(model, tmp_path, format):
    corpus, path = sentences(20, seed=2), tmp_path / "out"
    output_of("tag", "--model", model, "--to", format, "-o", path, stdin=text_of(corpus).encode())
    assert [[word for word, _ in s] for s in wordclass.read_corpus(path)] == forms_of(corpus)


def test_a_sorted_table_is_put_back_in_order_by_its_model_or_refused(model, tmp_path):
    corpus, path = sentences(20, seed=2), tmp_path / "sorted.tsv"
    header, *rows = output_of(
        "tag", "--model", model, "--to", "tsv", stdin=text_of(corpus).encode()
    ).splitlines(keepends=True)
    path.write_text("".join([header, *reversed(rows)]), encoding="utf-8")

    assert list(as_corpus(path, tokenize=tagger().tokenize).word_lists()) == forms_of(corpus)
    assert wordclass.train(path, base=model).tokenize("du") == ["de", "le"]
    with pytest.raises(wordclass.DataError, match=r"sorted.tsv, line \d+.*lost their order"):
        wordclass.read_corpus(path)


def test_jsonl_has_a_form_only_where_it_differs(model):
    line = json.loads(output_of("tag", "Mi banar du kinu.", "--model", model, "--to", "jsonl"))
    assert [token.get("form") for token in line["tokens"]] == [None, None, "de", "le", None, None]


def test_arrow_agrees_with_docs():
    texts = ["du " * 50, "", text_of(sentences(5, seed=3)), "Mi banar.", "Zorbándole du kinu."]
    fields = ["text", "form", "multiword", "lemma", "start"]
    found = tagger().tag_arrow(pa.array(texts), fields=fields).to_pylist()
    assert found == [doc.to_dict(fields)["tokens"] for doc in tagger().tag_many(texts)]


@pytest.mark.parametrize("seed", range(5))
def test_any_text_is_covered_by_its_tokens(seed):
    chance = random.Random(seed)
    pieces = [
        *"  \n\t.-'\"3é́😀地",
        "du",
        "con ",
        "we",
        "arlo",
        "ándole",
        "il-",
        "ka ",
        "Mi",
        "\n\n",
    ]
    for _ in range(100):
        text = "".join(chance.choices(pieces, k=chance.randrange(30)))
        doc = tagger().tag(text)
        spans = list(dict.fromkeys(zip(doc.starts, doc.ends, strict=True)))
        assert "".join("".join(text[a:b].split()) for a, b in spans) == "".join(text.split())
        assert all(form and form == form.strip() for form in doc.forms)


def test_english_contractions_are_multiword_tokens():
    doc = wordclass.load("en").tag("I can't see the cats' toys, 'the dogs' or 9pm. Jo's gonna.")
    assert list(dict.fromkeys(filter(None, doc.multiwords))) == ["can't", "cats'", "Jo's", "gonna"]


def test_a_corpus_without_spacing_teaches_its_joined_words():
    corpus = [[(form, "X") for form in forms] for forms in forms_of(sentences(400))]
    forms = wordclass.train(corpus).tokenize("Mi zorbar-vu il-frigu ta' con wulpu.")
    assert forms == ["Mi", "zorbar", "-vu", "il-", "frigu", "ta'", "con wulpu", "."]


def test_unspaced_text_has_sentences_without_stops():
    chance = random.Random(0)
    subjects, verbs, nouns = ["ฉัน", "เขา"], ["กิน", "ซื้อ", "ชอบ"], ["ข้าว", "ปลา", "น้ำ"]

    def sentence():
        words = [chance.choice(each) for each in (subjects, verbs, nouns, ["และ"], nouns)]
        return [(word, i == 2, [(word, "X")]) for i, word in enumerate(words)]

    corpus = [sentence() for _ in range(110)]
    text = " ".join(text_of([each]) for each in corpus[100:])
    assert cut(text, trained(conllu_of(corpus[:100]))) == forms_of(corpus[100:])


def test_training_is_repeatable_and_fine_tuning_keeps_what_was_learnt(model, tmp_path):
    trained(conllu_of(sentences(400))).save(tmp_path / "again.wcm")
    assert (tmp_path / "again.wcm").read_bytes() == model.read_bytes()
    tuned = wordclass.train([[("kinu", "NOUN")]], base=tagger())
    assert tuned.tokenize("Mi banarlo du kinu") == ["Mi", "banar", "lo", "de", "le", "kinu"]


@pytest.mark.parametrize(
    ("token", "words", "front", "back"),
    [
        ("wakitabi", "wa kitab i", ("wa", "wa\t"), ("i", "\ti")),
        ("babait", "ba ha bait", ("ba", "ba\tha\t"), None),
        ("au", "à le", None, ("au", "à\tle")),
    ],
)
def test_a_split_keeps_the_heart_of_its_rarest_word(token, words, front, back):
    counts = {word: 1 if word in ("kitab", "bait", "à") else 9 for word in words.split()}
    expected = front and Edge(True, *front), back and Edge(False, *back)
    assert edges_of(token, words.split(), counts) == expected


def disturbed(corpus, chance):
    """The same text, with some tokens analysed otherwise, and some sentences run together."""
    found = []
    for sentence in corpus:
        tokens = []
        for text, space, words in sentence:
            choice, middle = chance.random(), len(text) // 2
            halves = [(text[:middle].strip(), "X"), (text[middle:].strip(), "NOUN")]
            if choice < 0.1 and middle and " " not in text:
                tokens += [(halves[0][0], False, halves[:1]), (halves[1][0], space, halves[1:])]
            elif choice < 0.2 and tokens and not tokens[-1][1]:
                tokens[-1] = tokens[-1][0] + text, space, tokens[-1][2] + words
            elif choice < 0.3 and " " not in text:
                tokens.append((text, space, [*words, ("le", "DET")][::-1]))
            else:
                tokens.append((text, space, [(text, "NOUN")] if choice < 0.4 else words))
        found.append(found.pop() + tokens if found and chance.random() < 0.2 else tokens)
    return found


@pytest.mark.parametrize("seed", range(4))
def test_raw_scores_are_the_official_scorers(model, tmp_path, seed):
    corpus = sentences(60, contracted.STEMS + UNSEEN_STEMS, seed)
    gold = conllu_of(disturbed(corpus, random.Random(seed)))
    (tmp_path / "gold.conllu").write_text(gold, encoding="utf-8")
    system = output_of("tag", "--model", model, "--to", "conllu", stdin=text_of(corpus).encode())
    system = re.sub(
        r"(?m)^((\d+)(?:\t[^\t]*){5})\t_", lambda m: f"{m[1]}\t{int(m[2] != '1')}", system
    )
    official = udeval.evaluate(
        *(udeval.load_conllu(io.StringIO(t), "", {}) for t in (gold, system))
    )

    ours = wordclass.evaluate(tagger(), tmp_path / "gold.conllu", raw=True).to_dict()["f1"]

    names = {"words": "Words", "sentences": "Sentences", "upos": "UPOS", "lemma": "Lemmas"}
    assert {key: ours[key] for key in names} == pytest.approx(
        {key: official[name].f1 for key, name in names.items()}
    )
    assert 0.5 < ours["words"] < 0.95
