import itertools
import math
import random

import numpy as np
import pytest

from wordclass.errors import DataError, UsageError
from wordclass.hmm.estimation import train_hmm
from wordclass.interfaces import Examples, Label
from wordclass.section import Section
from wordclass.unigram import train_unigram

every_kind = pytest.mark.parametrize(
    ("order", "smoothing"), list(itertools.product([2, 3], ["interpolated", "add-one"]))
)

TOY = ["the/D dog/N barks/V", "the/D dog/N", "dog/V the/D cat/N"]


def examples_of(lines):
    """Tags are ``TAG``, ``TAG|UPOS``, ``_|UPOS`` or ``_``."""
    sentences = [[token.rsplit("/", 1) for token in line.split()] for line in lines]
    words, tags = zip(*itertools.chain(*sentences), strict=True)
    vocabulary = {word: i for i, word in enumerate(dict.fromkeys(words))}
    whole = sorted({tag for tag in tags if tag[0] != "_"})
    partial = sorted({tag for tag in tags if tag[0] == "_"})
    numbers = {tag: i for i, tag in enumerate(whole + partial)}
    return Examples(
        list(vocabulary),
        [Label(tag.split("|")[0], tag.split("|")[-1]) for tag in whole],
        np.array([vocabulary[word] for word in words], np.uint32),
        np.array([numbers[tag] for tag in tags], np.uint16),
        np.cumsum([0, *map(len, sentences)]),
        [[numbers[tag] for tag in whole if tag.endswith(known[1:])] for known in partial],
    )


def random_examples(seed, tags="ABC", words="abcdef", sentences=30):
    generator = random.Random(seed)
    return examples_of(
        " ".join(
            f"{generator.choice(words)}/{generator.choice(tags)}"
            for _ in range(generator.randint(1, 6))
        )
        for _ in range(sentences)
    )


def with_settings(model, **settings):
    section = Section({**model.section.settings, **settings}, model.section.arrays)
    return type(model)(section, model.labels)


def tags_of(model, text, forced=()):
    labels, _ = model.new_decoder().decode_words([text.split()], forced)
    return " ".join(model.labels[label].tag for label in labels)


def every_path(model, words, forced):
    """The probability of each sequence of labels, from the model's public tables alone."""
    order = model.section.settings["order"]
    names = [label.upos for label in model.labels]
    transitions = {
        tags: model.transition(*tags) for tags in itertools.product([None, *names], repeat=order)
    }
    choices = []
    for word, label in zip(words, forced, strict=True):
        emissions = {i: model.emission(word, name) for i, name in enumerate(names)}
        choices.append(emissions if label is None else {label: emissions[label] or 1})
    paths = {}
    for path in itertools.product(*choices):
        tags = (*[None] * (order - 1), *(names[label] for label in path), None)
        steps = [transitions[tags[i : i + order]] for i in range(len(path) + 1)]
        paths[path] = math.prod(steps) * math.prod(map(dict.get, choices, path))
    return paths


def test_textbook_tables_match_hand_arithmetic():
    model = train_hmm(examples_of(TOY), 2, "add-one")

    # Three tags and four word types. N occurs three times, but is followed by a tag only once.
    assert model.transition(None, "D") == pytest.approx((2 + 1) / (3 + 3))
    assert model.transition("D", "N") == pytest.approx((3 + 1) / (3 + 3))
    assert model.transition("N", "V") == pytest.approx((1 + 1) / (1 + 3))
    assert model.transition("N", "N") == pytest.approx((0 + 1) / (1 + 3))
    assert model.emission("dog", "N") == pytest.approx((2 + 1) / (3 + 4))
    assert model.emission("unseen", "V") == pytest.approx((0 + 1) / (2 + 4))
    assert model.explain(["the", "dog"], [None, None]).score == pytest.approx(
        math.log(3 / 6 * 4 / 7 * 4 / 6 * 3 / 7)
    )


def test_add_one_trigrams_match_hand_arithmetic():
    model = train_hmm(examples_of(TOY), 3, "add-one")

    assert model.transition(None, "D", "N") == pytest.approx((2 + 1) / (2 + 3))
    assert model.transition("D", "N", "V") == pytest.approx((1 + 1) / (1 + 3))
    assert model.transition("N", "N", "V") == pytest.approx(1 / 3)
    assert model.transition("D", "N") == pytest.approx((3 + 1) / (3 + 3))


def test_deleted_interpolation_matches_hand_arithmetic():
    model = train_hmm(examples_of(TOY))

    # Of the 11 trigrams (^ and $ are the boundaries), ^^D twice, ^DN twice, VDN and DN$ twice are
    # predicted at least as well by their bigrams; DNV, NV$, ^^V and ^VD best by their unigrams.
    unigram, bigram, trigram = (4 + 1) / 14, (7 + 1) / 14, (0 + 1) / 14
    assert model.transition("D", "N", "V") == pytest.approx(
        unigram * 2 / 11 + bigram * 1 / 3 + trigram * 1 / 3
    )
    assert model.transition("V", "D", "D") == pytest.approx(unigram * 3 / 11)
    assert model.transition("N", None) == pytest.approx(unigram * 3 / 11 + (1 - unigram) * 2 / 3)


@every_kind
def test_transitions_from_any_history_sum_to_one(order, smoothing):
    model = train_hmm(examples_of(TOY), order, smoothing)
    outcomes = ["D", "N", "V", *[None] * (smoothing == "interpolated")]

    for history in itertools.product([None, "D", "N", "V"], repeat=order - 1):
        assert sum(model.transition(*history, tag) for tag in outcomes) == pytest.approx(1)


def test_tables_add_up_the_labels_of_a_tag():
    model = train_hmm(
        examples_of(["is/V|AUX it/P|PRON", "is/V|VERB is/V|AUX it/P|PRON"]), 2, "add-one"
    )

    assert model.transition(None, "V") == pytest.approx(2 / 5 + 2 / 5)
    assert model.transition("V", "P") == pytest.approx(2 / 3 * 3 / 5 + 1 / 3 * 1 / 4)
    assert model.transition("AUX", "PRON") == pytest.approx(3 / 5)
    assert model.emission("is", "V") == pytest.approx(2 / 3 * 3 / 4 + 1 / 3 * 2 / 3)


@every_kind
@pytest.mark.parametrize("seed", range(6))
def test_path_posteriors_and_explanation_match_exhaustive_search(order, smoothing, seed):
    examples = random_examples(seed, tags=["X|A", "X|B", "Y|C"])
    model = with_settings(train_hmm(examples, order, smoothing), beam=0.0)
    generator = random.Random(seed)
    words = generator.choices("abcdefgh", k=seed + 1)
    forced = generator.choices([None, 0, 2], [8, 1, 1], k=len(words))
    paths = every_path(model, words, forced)

    labels, confidences = model.new_decoder().decode_words([words], forced)
    explanation = model.explain(words, forced)

    assert paths[tuple(labels)] == pytest.approx(max(paths.values()), rel=1e-5, abs=0)
    assert explanation.score == pytest.approx(math.log(max(paths.values())))
    for i, token in enumerate(explanation.words):
        tag = model.labels[labels[i]].tag
        right = sum(p for path, p in paths.items() if model.labels[path[i]].tag == tag)
        assert confidences[i] == pytest.approx(right / sum(paths.values()), rel=1e-5)
        best = {
            model.labels[path[i]]: math.log(paths[path])
            for path in sorted(paths, key=paths.get)
            if paths[path]
        }
        scores = {candidate.label: candidate.score for candidate in token.candidates}
        assert scores == pytest.approx(best)
        assert token.reason == ("scored" if forced[i] is None else "forced")


@every_kind
@pytest.mark.parametrize("beam", [None, 0.7])
def test_an_explanation_follows_the_decoders_path(order, smoothing, beam):
    model = train_hmm(random_examples(1, tags="ABCDE"), order, smoothing)
    model = with_settings(model, beam=beam) if beam else model
    generator = random.Random(0)

    for _ in range(30):
        words = generator.choices("abcdefgh", k=generator.randrange(12))
        labels, _ = model.new_decoder().decode_words([words])
        tokens = model.explain(words, [None] * len(words)).words

        labels = [model.labels[label] for label in labels]
        assert [token.candidates[0].label for token in tokens] == labels
        so_far = 0
        for token, previous in zip(tokens, [None, *labels], strict=False):
            winner = token.candidates[0]
            so_far += math.log(winner.transition * winner.emission)
            assert (winner.history[-1], winner.viterbi) == (previous, pytest.approx(so_far))
            scores = [candidate.score for candidate in token.candidates]
            assert scores == sorted(scores, reverse=True)


def test_a_later_word_can_overturn_a_greedy_choice():
    model = train_hmm(examples_of(["x/A y/A"] * 4 + ["x/B z/C"] * 2), 2, "add-one")

    assert (tags_of(model, "x"), tags_of(model, "x z")) == ("A", "B C")


def test_a_forced_label_informs_its_neighbours():
    model = train_hmm(examples_of(["a/A x/B", "c/C x/D"] * 30))

    assert tags_of(model, "a x") == "A B"
    assert tags_of(model, "a x", [2, None]) == "C D"


@pytest.mark.parametrize(
    ("word", "tag", "suffix"),
    [
        ("jumping", "V", "ing"),
        ("oddly", "R", "ly"),
        ("Oddly", "P", ""),
        ("WALKING", "V", ""),
        ("71", "M", "71"),
        ("青岛市", "S", "市"),
        ("王大山", "H", ""),
    ],
)
def test_an_unseen_word_is_judged_by_its_spelling(word, tag, suffix):
    seen = "walking/V seeing/V badly/R newly/R Ann/P Bob/P 12/M 45/M"
    seen += " 北京市/S 上海市/S 王小明/H 王立新/H"
    model = train_hmm(examples_of(seen.split()))

    (token,) = model.explain([word], [None]).words

    assert (token.candidates[0].label.tag, token.suffix) == (tag, suffix)
    assert not model.lexicon.counts(word)


@every_kind
@pytest.mark.parametrize("block_size", [0, 200])
def test_blocks_do_not_change_a_long_sentence(order, smoothing, block_size):
    model = train_hmm(random_examples(2, tags="ABCD"), order, smoothing)
    generator = random.Random(0)
    words = generator.choices("abcdefgh", k=2000)
    forced = generator.choices([None, 1], [20, 1], k=len(words))
    in_blocks = model.new_decoder()
    in_blocks.block_size = block_size

    labels, confidences = in_blocks.decode_words([words], forced)

    assert (labels, confidences) == model.new_decoder().decode_words([words], forced)


def test_rescaling_keeps_the_posteriors_of_a_million_words():
    model = with_settings(train_hmm(random_examples(3), 2), beam=0.0)
    phrase, forced = ["a", "h", "c", "d"], [None, None, None, 0]

    # Between two forced labels, a bigram model's choices depend on nothing else.
    labels, confidences = model.new_decoder().decode_words([phrase * 250_000], forced * 250_000)
    few_labels, few = model.new_decoder().decode_words([phrase * 3], forced * 3)

    assert labels[4:] == few_labels[4:8] * 249_999
    assert np.allclose(np.reshape(confidences[4:], (-1, 4)), few[4:8], atol=1e-5)


def test_results_do_not_depend_on_what_the_caches_hold():
    tags = [f"T{i}" for i in range(150)]
    model = train_hmm(random_examples(4, tags, list(map(str, range(900))), sentences=1500))
    generator = random.Random(0)
    sentences = [[f"{generator.randrange(10**n):x}" for n in (2, 3, 6, 7)] for _ in range(20_000)]
    used = model.new_decoder()
    used.decode_words(sentences[::-1])

    assert used.decode_words(sentences[:500]) == model.new_decoder().decode_words(sentences[:500])


@every_kind
def test_thousands_of_labels_need_no_cubic_table(order, smoothing):
    lines = [f"w{i}/T{i} w{i + 1}/T{i + 1}" for i in range(2500)]

    model = train_hmm(examples_of(lines * 3), order, smoothing)

    assert tags_of(model, "w7 w8") == "T7 T8"
    assert sum(array.nbytes for array in model.section.arrays.values()) < 1_000_000


def test_a_missing_column_is_filled_from_the_words_other_occurrences():
    lines = ["ran/VBD|VERB", "go/VB|VERB", "go/VB|VERB", "ran/_|VERB", "sit/_|VERB"]
    model = train_hmm(examples_of([*lines, "it/PRP|PRON"]))
    vb, vbd = (model.labels.index(Label(tag, "VERB")) for tag in ("VB", "VBD"))

    assert model.lexicon.counts("ran") == {vbd: 2}
    assert model.lexicon.counts("sit") == {vb: 1}


def test_an_unlabelled_word_teaches_nothing_and_joins_no_neighbours():
    model = train_hmm(examples_of(["a/A x/_ b/B a/A"]), 3, "add-one")

    assert model.lexicon.counts("x") == {}
    assert model.transition("A", "B") == pytest.approx(1 / 2)
    assert model.transition("B", "A") == pytest.approx(2 / 3)
    assert model.transition("A", "B", "A") == pytest.approx(1 / 2)


def test_mistakes_in_use_are_named():
    model = train_hmm(examples_of(TOY), order=2)

    with pytest.raises(UsageError, match="no tag 'Q'; its tags are D N V"):
        model.emission("dog", "Q")
    with pytest.raises(UsageError, match="two tags, not 3"):
        model.transition("D", "N", "V")
    with pytest.raises(UsageError, match="2 or 3, not 4"):
        train_hmm(examples_of(TOY), order=4)
    with pytest.raises(UsageError, match="not 'good-turing'"):
        train_hmm(examples_of(TOY), smoothing="good-turing")
    with pytest.raises(DataError, match="no tagged word"):
        train_hmm(examples_of(["a/_"]))


def test_the_unigram_gives_each_word_its_commonest_tag():
    lines = ["x/A|P x/A|P x/A|Q x/A|R x/B|S x/B|S x/B|S", "y/B|S y/B|S z/A|P"]
    model = train_unigram(examples_of([*lines, "u/B|S v/B|S"]))

    labels, confidences = model.new_decoder().decode_words([["x", "new", "y"]], [None, None, 1])
    tokens = model.explain(["x", "new", "y"], [None, None, 1]).words

    assert [model.labels[label] for label in labels] == [("A", "P"), ("B", "S"), ("A", "Q")]
    assert confidences == pytest.approx([4 / 7, (2 + 1) / (3 + 2), 1])
    assert [token.candidates[0].label for token in tokens] == [model.labels[i] for i in labels]
    assert [candidate.occurrences for candidate in tokens[0].candidates] == [4, 3]
