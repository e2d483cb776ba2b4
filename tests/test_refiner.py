"""Universal tags that are chosen in a second step, after a model's own tags."""

import pickle
import random
from functools import cache

import pytest
import toys

import wordclass
from wordclass.errors import ModelError
from wordclass.readers.builder import Builder
from wordclass.section import Section
from wordclass.training.refiner import with_refiner

# 这 is a determiner before a measure word, and 是 is always an auxiliary.
TEXT = """
这/r/DET 本/q/NOUN 书/n/NOUN 是/v/AUX 礼物/n/NOUN 。/w/PUNCT
这/r/PRON 是/v/AUX 艺术/n/NOUN 。/w/PUNCT
他/r/PRON 喜欢/v/VERB 这/r/DET 本/q/NOUN 书/n/NOUN 。/w/PUNCT
他/r/PRON 喜欢/v/VERB 这/r/PRON 。/w/PUNCT
"""
SENTENCES = [[item.split("/") for item in line.split()] for line in TEXT.strip().split("\n")]
WORDS = [[word for word, _, _ in sentence] for sentence in SENTENCES]
UPOS = [[upos for _, _, upos in sentence] for sentence in SENTENCES]


def corpus_of(sentences):
    builder = Builder("toy")
    for sentence in sentences:
        for word, tag, upos in sentence:
            builder.add(word, upos, tag)
        builder.end_sentence()
    return builder.finish()


@cache
def refined():
    tagger = wordclass.train([[(word, tag) for word, tag, _ in each] for each in SENTENCES] * 20)
    return toys.tagger_of(with_refiner(tagger._engine.model(0), corpus_of(SENTENCES * 20)))


def test_it_learns_by_word_and_context_and_leaves_the_tags():
    docs = [refined().tag_words(words) for words in WORDS]

    assert [doc.upos for doc in docs] == UPOS
    assert [doc.tags for doc in docs] == [[tag for _, tag, _ in each] for each in SENTENCES]


@pytest.mark.parametrize("seed", range(5))
def test_a_sentence_gets_the_same_wherever_it_stands(seed):
    numbers = random.Random(seed).choices(range(len(WORDS)), k=200)

    doc = refined().tag("".join(word for number in numbers for word in WORDS[number]))

    assert doc.upos == [upos for number in numbers for upos in UPOS[number]]


def test_it_is_saved_pickled_and_explained(tmp_path):
    refined().save(tmp_path / "m.wcm")

    for tagger in (wordclass.load(tmp_path / "m.wcm"), pickle.loads(pickle.dumps(refined()))):
        assert tagger.tag_words(WORDS[0]).upos == UPOS[0]
        assert [token["upos"] for token in tagger.explain(WORDS[0]).to_dict()["tokens"]] == UPOS[0]


def test_a_dictionary_settles_the_universal_tag_only_if_it_names_one():
    def first_and_fourth(entries):
        doc = refined().with_dictionary(entries).tag_words(WORDS[0])
        return doc[0][1:3], doc[3][1:3]

    assert first_and_fourth({"这": "r", "是": "v"}) == (("r", "DET"), ("v", "AUX"))
    assert first_and_fourth({"这": "DET", "是": "VERB"}) == (("DET", "DET"), ("VERB", "VERB"))


@pytest.mark.parametrize("has_tags", [True, False])
def test_fine_tuning_learns_a_universal_tag_and_keeps_the_others(has_tags):
    corrected = [
        [word, tag if has_tags else None, "AUX" if word == "喜欢" else upos]
        for word, tag, upos in SENTENCES[2]
    ]

    tuned = wordclass.train(corpus_of([corrected]), base=refined())

    assert tuned.tag_words(WORDS[3]).upos == ["PRON", "AUX", "PRON", "PUNCT"]
    assert tuned.tag_words(WORDS[2]).tags == [tag for _, tag, _ in SENTENCES[2]]
    assert [tuned.tag_words(words).upos for words in WORDS[:2]] == UPOS[:2]


@pytest.mark.parametrize("left_as_it_was", [None, "VERB"])
def test_a_corrected_tag_brings_its_own_universal_tag(left_as_it_was):
    sentence = [
        ["喜欢", "n", left_as_it_was] if each[0] == "喜欢" else each for each in SENTENCES[2]
    ]

    tuned = wordclass.train(corpus_of([sentence]), base=refined())

    assert tuned.tag_words(WORDS[2]).upos == ["PRON", "NOUN", *UPOS[2][2:]]


def test_a_correction_leaves_the_entries_of_other_words():
    corrected = [[word, tag, "AUX" if word == "喜欢" else upos] for word, tag, upos in SENTENCES[2]]

    def entries(tagger):
        keys, values = tagger._engine.model(0).refiner.table.items()
        return set(zip(keys.tolist(), values[:, 0].tolist(), strict=True))

    assert entries(refined()) < entries(wordclass.train(corpus_of([corrected]), base=refined()))


def test_a_label_that_the_tagger_lacks_is_refused():
    model = refined()._engine.model(0)
    damaged = Section({}, {**model.refiner.section.arrays, "pairs": b"\xff\xff\0\0"})

    with pytest.raises(ModelError, match="Universal tags"):
        model.replaced(upos=damaged)
