"""Trains the lemmatiser. An *answer* is an edit's number, with the case of its letters above it."""

from __future__ import annotations

import copy
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from wordclass.corpus import CorpusData
from wordclass.errors import ModelError
from wordclass.morphology import lemmas, templates
from wordclass.morphology.analyser import FOLDS, UNKNOWN, WordFacts, word_classes, word_facts
from wordclass.morphology.edits import DOUBLED, Edit, edit_between
from wordclass.morphology.model import LemmaModel
from wordclass.readers.builder import Numbering
from wordclass.section import Array, Section
from wordclass.training.morphology.examples import RARE_SHARE, Examples
from wordclass.training.morphology.learning import (
    Counts,
    Progress,
    Schedule,
    checked_part_count,
    with_weights,
)

__all__ = ["train_lemmas"]

_SCHEDULE = Schedule(margin=40, dropout=0.2, own_step=4)
_LEAST_SHARE_OF_A_WORD = 0.03
_EDIT_MASK = (1 << lemmas.ANSWER_SHIFT) - 1
# The lexicon holds casings as well as edits, so there must be at least as many edits.
_FIRST_EDITS = [Edit(kept=kept) for kept in range(lemmas.CASELESS)]
_LEAST_BASE_SHARE, _LEAST_BASE_COUNT = 0.9, 2


def train_lemmas(
    examples: Examples,
    labelled: Sequence[CorpusData],
    base: LemmaModel | None,
    on_progress: Progress,
) -> Section:
    corpus, known = examples.corpus, list(_edits_of(base)) if base else _FIRST_EDITS
    numbers = Numbering({edit: i for i, edit in enumerate(known)})
    if len(numbers) < len(known):
        raise ModelError("the model is damaged: it has an edit of words twice")
    dotless = base.small_i != "i" if base else _has_dotless_i(corpus.vocabulary)
    facts = _dotless_facts if dotless else word_facts
    examples = copy.copy(examples)
    examples.facts = list(map(facts, corpus.vocabulary)) if dotless else examples.facts
    names, ids = corpus.columns["lemma"]
    pairs, places = np.unique(
        np.asarray(corpus.word_ids, np.int64) * len(names) + ids, return_inverse=True
    )
    answers = [
        _answer(corpus.vocabulary[pair // len(names)], names[pair % len(names)], numbers, facts)
        for pair in pairs.tolist()
    ]
    gold, edits = np.array(answers, np.uint32)[places], list(numbers)
    gold[_starts_of_broken_words(corpus)] = UNKNOWN

    parts: Numbering[object] = Numbering({number: number for number in range(lemmas.FIXED_PARTS)})
    table, letters = array("I"), array("I")
    for edit in edits:
        table.extend([len(letters), *map(len, edit[:4]), edit.kept])
        table.extend([parts[edit], parts[edit.back_added, bool(edit.back_cut), edit.kept > 0]])
        letters.extend(map(ord, "".join(edit[:4])))
    settings = {
        "templates": list(templates.EDIT),
        "context": list(templates.EDIT_CONTEXT),
        "casing": list(templates.CASING),
        **(base.section.settings if base else {}),
        "dotless": dotless,
        "parts": checked_part_count(len(parts), "lemmas"),
    }

    counts = Counts(base)
    if base is not None:
        _pin_corrections(counts, examples, gold, edits, base)
    _count_words(counts, examples, gold, edits)
    for text in labelled:
        _count_base_forms(counts, text, examples, gold)
    model = LemmaModel(Section(settings, {"edits": table, "letters": letters, **counts.arrays()}))
    return with_weights(model, base, examples, gold, _SCHEDULE, on_progress)


def _has_dotless_i(words: Sequence[str]) -> bool:
    return sum("\u0131" in word for word in words) > RARE_SHARE * len(words)


def _dotless_facts(word: str) -> WordFacts:
    return word_facts(word)._replace(lower=word_facts(word.replace("I", "\u0131")).lower)


def _answer(
    word: str, lemma: str | None, edits: Numbering[Edit], facts: Callable[[str], WordFacts]
) -> int:
    if lemma is None or not word or max(len(word), len(lemma)) > lemmas.LONGEST_WORD:
        return int(UNKNOWN)
    (_, written, lower), (_, casing, lower_lemma) = facts(word), facts(lemma)
    edit = edit_between(lower, lower_lemma)
    # Every other casing straightens an apostrophe.
    is_curly = "’" in lemma and written != lemmas.CASELESS
    if (written == lemmas.MIXED or is_curly) and edit.applied_to(word) == lemma:
        casing = lemmas.MIXED
    elif (
        is_curly or casing == lemmas.MIXED or (written == lemmas.CASELESS and lemma != lower_lemma)
    ):
        # No case of letters gives this lemma, so the edit spells it out.
        edit, casing = Edit("", "", lower, lemma), lemmas.MIXED
    answer: int = edits[edit] | (casing % lemmas.CASELESS) << lemmas.ANSWER_SHIFT
    return answer


def _starts_of_broken_words(corpus: CorpusData) -> list[int]:
    """Where a space has strayed into a word, UD gives the whole lemma to the first part alone."""
    names, ids = corpus.columns["lemma"]
    is_blank, words = np.array([name is None for name in names])[ids], corpus.vocabulary
    return [
        i
        for i in np.flatnonzero(~is_blank[:-1] & is_blank[1:]).tolist()
        if str(names[ids[i]])
        .lower()
        .startswith((words[corpus.word_ids[i]] + words[corpus.word_ids[i + 1]][:1]).lower())
    ]


def _edits_of(model: LemmaModel) -> Iterator[Edit]:
    for start, *lengths, kept, _, _ in np.reshape(model.edits, (-1, lemmas.EDIT_WIDTH)).tolist():
        bounds = pairwise(accumulate(lengths, initial=start))
        first, second, third, fourth = ("".join(map(chr, model.letters[a:b])) for a, b in bounds)
        yield Edit(first, second, third, fourth, kept)


def _count_words(counts: Counts, examples: Examples, gold: Array, edits: list[Edit]) -> None:
    """The edits of each word and class, the lemmas that exist, and the case of their letters."""
    casings: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    words_of: dict[tuple[int, int], set[int]] = defaultdict(set)
    numbers = np.where(gold == UNKNOWN, UNKNOWN, gold & _EDIT_MASK)
    # One slip of the pen, leaned for learned, must not take a real word's lemma away.
    words = np.asarray(examples.corpus.word_ids)
    numbers[examples.misspelt & (np.bincount(words, examples.misspelt)[words] == 1)] = UNKNOWN
    for key, upos, number, seen in examples.by_spelling(numbers, _LEAST_SHARE_OF_A_WORD):
        counts.add("word", key, upos, number, *seen)
    for word, upos, answer, seen in examples.by_word(gold):
        key, written, lower = examples.facts[word]
        casing, number = divmod(answer, _EDIT_MASK + 1)
        lemma = word_facts(edits[number].applied_to(lower)).key
        counts.add("lemma", lemma, upos, casing, 0, seen.folds)
        counts.add("lemma", lemma, 0, 0, 0, seen.folds)
        casings[upos, written][casing] += 1
        words_of[upos, number].add(key)
    for (upos, written), found in casings.items():
        for casing, count in found.items():
            if count >= RARE_SHARE * found.total():
                counts.add("class casing", upos, written, casing, count, FOLDS)
    word_counts = Counter(number for (_, number), words in words_of.items() for _ in words)
    numbers[examples.misspelt] = UNKNOWN
    for tag, candidates in examples.by_tag(numbers).items():
        if list(candidates) == [0]:
            counts.add("tag", tag, 0, 0, *candidates[0])
    for upos, candidates in examples.by_upos(numbers).items():
        counts.add("class", upos, 0, 0, 0, FOLDS)
        for number, seen in candidates.items():
            edit, support = edits[number], (len(words_of[upos, number]), seen.folds)
            # A change at the front of one word is, as a rule, the mending of a misprint.
            if word_counts[number] == 1 and (edit.front_cut or edit.front_added):
                continue
            if edit.back_cut.lstrip(DOUBLED) and not edit.kept:
                counts.add("ending", upos, ord(edit.back_cut[-1]), number, *support)
            else:
                counts.add("class", upos, 0, number, *support)


def _pin_corrections(
    counts: Counts, examples: Examples, gold: Array, edits: list[Edit], base: LemmaModel
) -> None:
    """A word that has one lemma here, which ``base`` misses, keeps it in any sentence."""
    spans = examples.spans | np.array([0, 0, FOLDS], np.uint32)
    answers = base.new_analyser().run(examples.words, examples.gold, examples.classes, spans, None)
    missed = np.where(gold == np.asarray(answers) & lemmas.ANSWER_MASK, UNKNOWN, gold)
    given = defaultdict(set)
    for word, upos, answer, _ in examples.by_word(gold):
        given[examples.facts[word].key, upos].add(answer)
    for word, upos, answer, _ in examples.by_word(missed):
        key, _, lower = examples.facts[word]
        # One that has had several lemmas, like 's, is still decided by its neighbours.
        if len(given[key, upos]) == 1 and counts.size("word", key, upos) <= 1:
            casing, number = divmod(answer, _EDIT_MASK + 1)
            counts.pin("word", key, upos, number)
            counts.pin("lemma", word_facts(edits[number].applied_to(lower)).key, upos, casing)


def _count_base_forms(counts: Counts, text: CorpusData, examples: Examples, gold: Array) -> None:
    """Count the words of the tags whose words, in the treebank, are as a rule their own lemmas."""
    known, unchanged = (
        np.bincount(examples.gold[chosen], minlength=len(examples.tags))
        for chosen in (gold != UNKNOWN, gold & _EDIT_MASK == 0)
    )
    labels = [(*examples.labels.matches(pair), -1)[0] for pair in text.tag_pairs]
    is_base = np.append(unchanged > _LEAST_BASE_SHARE * known, False)[labels]
    chosen = is_base[np.asarray(text.tag_ids)]
    chosen[np.asarray(text.starts)[:-1]] = False  # where a capital says nothing
    verb = word_classes([("", "VERB")])[0]
    pairs = np.asarray(text.word_ids)[chosen] * np.int64(len(labels))
    pairs += np.asarray(text.tag_ids)[chosen]
    for pair, seen in zip(*(a.tolist() for a in np.unique(pairs, return_counts=True)), strict=True):
        word, upos = text.vocabulary[pair // len(labels)], examples.upos[labels[pair % len(labels)]]
        # A noun that occurs once is often a misprint or a name, but a verb seldom is.
        is_verb = word.islower() and upos == verb
        if word.isalpha() and (is_verb or seen >= _LEAST_BASE_COUNT):
            key, casing, _ = word_facts(word)
            counts.add("lemma", key, upos, casing % lemmas.CASELESS, seen, 0)
            if word.islower():
                counts.add("lemma", key, 0, 0, seen, 0)
