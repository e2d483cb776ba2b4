"""Learning lemmas and features, and the kernels that work them out."""

import json
import pickle
import random
from pathlib import Path

import inflected
import numpy as np
import pytest
import toys
from inflected import analysed, column, sentences, trained

import wordclass
from wordclass.modelfile import read_model, write_model
from wordclass.morphology.edits import edit_between
from wordclass.perceptron.weights import PackedWeights, pack_weights
from wordclass.section import Section

ALGORITHMS = ["perceptron", "hmm", "unigram"]
SEEN, UNSEEN = sentences(20, seed=1), sentences(20, inflected.UNSEEN_STEMS)
ODD_CHARACTERS = "aabnoojsAOİıßǅΣς’'-_. 1\0\u0301\ud800云😀\U00010400"


def gold(sentences):
    return column(sentences, 1), column(sentences, 4)


def from_jsonl(path, *rows):
    """A tagger of one sentence, whose words are a form, a lemma and features."""
    keys = "text", "lemma", "feats"
    tokens = [{"upos": "NOUN", **dict(zip(keys, row, strict=False))} for row in rows]
    path.write_text(json.dumps({"tokens": tokens}) + "\n")
    return wordclass.train(path, "unigram")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_learns_endings_and_agreement(algorithm):
    known = sentences(320)[:40]
    assert analysed(inflected.tagger(algorithm), known) == gold(known)


@pytest.mark.parametrize("algorithm", ALGORITHMS[:2])
def test_unseen_stems_get_their_lemmas_and_features(algorithm):
    assert analysed(inflected.tagger(algorithm), UNSEEN) == gold(UNSEEN)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_saved_or_pickled_tagger_gives_the_same(algorithm, tmp_path):
    tagger = inflected.tagger(algorithm)
    tagger.save(tmp_path / "m.wcm")

    for copy in (wordclass.load(tmp_path / "m.wcm"), pickle.loads(pickle.dumps(tagger))):
        assert analysed(copy, UNSEEN) == analysed(tagger, UNSEEN)


def test_the_seed_decides_the_bytes(tmp_path):
    for name, seed in zip("abc", [1, 1, 2], strict=True):
        trained(sentences(120), "hmm", seed=seed).save(tmp_path / name)
    first, again, other = ((tmp_path / name).read_bytes() for name in "abc")
    assert first == again != other


def test_a_model_that_learnt_neither_gives_none():
    none = trained(SEEN, morphology="none")
    for tagger in (none, trained(SEEN, blank=(1, 4)), toys.english()):
        doc = tagger.tag("La balo.")
        assert doc.lemmas == doc.feats == [None] * 3
        assert (doc[0].lemma, doc[0].feats) == (None, None)
    assert none.tag("La balo.").tags == inflected.tagger().tag("La balo.").tags


def test_a_corpus_may_have_only_one_of_them():
    (lemmas, feats), nothing = gold(SEEN), [None] * len(column(SEEN, 0))
    assert analysed(trained(sentences(200), blank=[4]), SEEN) == (lemmas, nothing)
    assert analysed(trained(sentences(200), blank=[1]), SEEN) == (nothing, feats)


@pytest.mark.parametrize("blank", [2, 3])
def test_one_column_of_tags_is_enough(blank):
    assert analysed(trained(sentences(320), blank=[blank]), SEEN) == gold(SEEN)


def test_sentences_that_were_left_blank_teach_nothing():
    bare = [[(word[0], "", *word[2:4], "") for word in each] for each in sentences(400, seed=2)]
    assert analysed(trained(sentences(200) + bare), SEEN) == gold(SEEN)


def test_a_corpus_without_them_can_be_trained_beside_one_with_them(tmp_path):
    plain = inflected.write(tmp_path / "a.conllu", sentences(50, seed=2), blank=(1, 4))
    tagger = wordclass.train([plain, inflected.write(tmp_path / "b.conllu", sentences(200))])
    assert analysed(tagger, SEEN) == gold(SEEN)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_one_sentence_is_enough(algorithm):
    one = [[("Mice", "mouse", "NOUN", "N", "Number=Plur"), ("ran", "run", "VERB", "V", "")]]
    assert analysed(trained(one, algorithm), one) == gold(one)


def test_a_word_may_have_any_number_of_features():
    many = "|".join(f"F{i:02}=Yes" for i in range(40))
    corpus = [[(word, word, "NOUN", "N", f"{many}|Z={word}") for word in "abc"]] * 5
    assert analysed(trained(corpus), corpus) == gold(corpus)


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("NYC", "New York"),
        ("a_bs", "a_b"),
        ("iphones", "iPhone"),
        ("iPhones", "iPhone"),
        ("usa", "USA"),
        ("İzmir'de", "İzmir"),
        ("1", "I"),
        ("&", "And"),
        ("aujourd’hui", "aujourd’hui"),
        ("L’eaux", "l’eau"),
        ("’", "’"),
        ("’s", "'s"),
        ("ab", "a\0b"),
        ("ab", "a\ud800"),
        ("ab", "a\nb"),
        ("😀s", "😀"),
        ("a", "b" * 100),
    ],
    ids=ascii,
)
def test_an_odd_lemma_is_learnt_and_saved(word, lemma, tmp_path):
    from_jsonl(tmp_path / "c", ("dogs", "dog"), (word, lemma)).save(tmp_path / "m.wcm")
    assert wordclass.load(tmp_path / "m.wcm").tag_words(["dogs", word]).lemmas == ["dog", lemma]


@pytest.mark.parametrize(("word", "lemma"), [("a" * 500, "b"), ("a", "b" * 500)], ids=len)
def test_a_very_long_word_or_lemma_is_not_learnt(word, lemma, tmp_path):
    assert from_jsonl(tmp_path / "c", (word, lemma)).tag_words([word]).lemmas == [word]


def test_an_underscore_is_no_lemma(tmp_path):
    tagger = from_jsonl(tmp_path / "c", ("dogs", "dog"), ("cat", "_"), ("_", "_"))
    assert tagger.tag_words(["dogs", "cat", "_"]).lemmas == ["dog", "cat", "_"]


def test_features_that_cannot_be_saved_are_mended(tmp_path):
    rows = [("a", "a", "A=1\nB=2"), ("b", "b", "A=\ud800"), ("c", "c", "A=\ud801")]
    doc = from_jsonl(tmp_path / "c", *rows).tag_words(["a", "b", "c"])
    assert doc.feats == ["A=1 B=2", "A=?", "A=?"]


def test_a_chinese_word_is_its_own_lemma():
    for tagger in (toys.chinese(), wordclass.load("zh"), wordclass.load("zh-ud")):
        doc = tagger.tag("我們喜欢北京的iPhones。")
        assert (doc.lemmas, set(doc.feats)) == (doc.words, {None})


def test_each_model_analyses_its_own_part_of_mixed_text():
    parts = ["The dogs barked.", "我们喜欢北京。", "The children slept."]
    doc, alone = wordclass.tag("\n\n".join(parts)), list(map(wordclass.tag, parts))

    assert doc.lemmas == [lemma for each in alone for lemma in each.lemmas]
    assert doc.feats == [feats for each in alone for feats in each.feats]
    assert [(doc[i].lemma, doc[i].feats) for i in (1, 4)] == [
        ("dog", "Number=Plur"),
        ("我们", None),
    ]


def test_a_word_in_an_unseen_script_is_its_own_lemma():
    token = inflected.tagger().tag("La Москвы balas.")[1]
    assert (token.lemma, token.feats) == ("Москвы", "")


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The children were running.", "the child be run ."),
        ("She has two older sisters.", "she have two old sister ."),
        ("He went to London and bought boxes.", "he go to London and buy box ."),
        ("I didn't think it stopped.", "I do not think it stop ."),
        ("Cities are making plans.", "city be make plan ."),
    ],
)
def test_english_lemmas(text, lemmas):
    assert wordclass.load("en").tag(text).lemmas == lemmas.split()


def test_english_features():
    she, likes, the, dogs, stop = wordclass.load("en").tag("She likes the dogs.").feats

    assert {"Case=Nom", "Gender=Fem", "Person=3"} <= set(she.split("|"))
    assert likes == "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
    assert (the, dogs, stop) == ("Definite=Def|PronType=Art", "Number=Plur", "")


def test_an_edit_gives_the_lemma_that_it_was_made_from():
    chance = random.Random(0)
    for _ in range(5000):
        word, lemma = ("".join(chance.choices("abc\0", k=chance.randrange(9))) for _ in "12")
        lemma = word[: chance.randrange(9)] + lemma[:2] + word[chance.randrange(9) :]
        assert edit_between(word, lemma).applied_to(word) == lemma


@pytest.mark.parametrize("seed", range(10))
def test_a_tiny_corpus_is_reproduced(seed):
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices("abcé", k=chance.randint(1, 6)))

    rows = [
        (form, form[: chance.randrange(6)] + word(), "NOUN", "N", f"Case={chance.choice('ABC')}")
        for form in dict.fromkeys(word() for _ in range(12))
    ]
    corpus = [rows[:5], rows[5:]]
    assert analysed(trained(corpus, "unigram"), corpus) == gold(corpus)


@pytest.mark.parametrize("field", ["lemma", "feats"])
@pytest.mark.parametrize("spare_parts", [0, 20_000])
def test_the_form_of_the_weights_changes_nothing(field, spare_parts, tmp_path):
    """Packed again, long lists of weights become rows, or all rows become lists."""
    header, sections = read_model(Path(wordclass.__file__).parent / "models" / "en.wcm")
    settings, arrays = sections[field].settings, sections[field].arrays
    keys, parts, values = PackedWeights(sections[field], settings["parts"]).unpack()
    if not spare_parts:
        # Weights of 0 for a hundred and fifty parts make a feature dense.
        long, counts = np.unique(keys, return_counts=True)
        long = long[counts > 12]
        zeros = np.zeros(150 * len(long), np.int16)
        keys = np.concatenate([np.repeat(long, 150), keys])
        parts, values = np.concatenate([zeros, parts]), np.concatenate([zeros, values])
    order, count = np.argsort(keys, kind="stable"), settings["parts"] + spare_parts
    packed = pack_weights(keys[order], parts[order], values[order], count)
    sections[field] = Section(settings | {"parts": count}, arrays | packed)
    write_model(tmp_path / "m.wcm", header, sections)

    chance = random.Random(0)
    sample = "He you 's saw Left us lay were put it that blorfing Snarked zibbies had to be"
    words = sample.split()
    text = " ".join(chance.choices(words, k=2000))
    repacked, bundled = (wordclass.load(each).tag(text) for each in (tmp_path / "m.wcm", "en"))
    assert (repacked.lemmas, repacked.feats) == (bundled.lemmas, bundled.feats)


def test_what_was_analysed_before_changes_nothing():
    chance, tagger = random.Random(0), wordclass.load("en")
    text = "He he 's 's Saw saw left Left US us lay Bill bills gone the to ( is n't Apples"
    lists = [chance.choices(text.split(), k=6) for _ in range(200)]
    warm = [doc.lemmas for doc in tagger.tag_many(lists)]

    for each, lemmas in zip(lists, warm, strict=True):
        tagger._engine.models[0].morphology("lemma").idle.clear()
        assert tagger.tag_words(each).lemmas == lemmas


@pytest.mark.parametrize("name", ["en", "toy"])
def test_any_words_get_a_lemma_and_features(name):
    chance = random.Random(0)
    tagger = inflected.tagger() if name == "toy" else wordclass.load(name)
    lengths = [0, 1, 2, 3, 5, 8, 99, 100, 101]
    # One sentence, which is longer than the kernel takes at once.
    words = ["".join(chance.choices(ODD_CHARACTERS, k=chance.choice(lengths))) for _ in range(4200)]

    for doc in (tagger.tag_words(words), tagger.tag(" ".join(words[:500]))):
        assert list(map(bool, doc.lemmas)) == list(map(bool, doc.words))
        assert list(map(type, doc.feats)) == [str] * len(doc)
