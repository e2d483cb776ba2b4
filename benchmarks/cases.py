"""Scores the hard cases of ``cases.jsonl``: short texts, each with what a user expects of it."""

import json
from collections import defaultdict

import wordclass


def _has_one_of(field):
    return lambda doc, expected: _every_word(
        doc, expected, lambda token, allowed: getattr(token, field, None) in allowed
    )


def _has_features(token, features):
    return set(features.split("|")) <= set((getattr(token, "feats", None) or "").split("|"))


def _every_word(doc, expected, is_right):
    tokens = [token for token in doc if token.text in expected]
    return {token.text for token in tokens} == expected.keys() and all(
        is_right(token, expected[token.text]) for token in tokens
    )


# A field that a token lacks meets no expectation.
EXPECTATIONS = {
    "tokens_include": lambda doc, words: set(words) <= set(doc.words),
    "tokens_exclude": lambda doc, words: set(words).isdisjoint(doc.words),
    "sentences": lambda doc, count: len(doc.sentences) == count,
    "upos": _has_one_of("upos"),
    "lemmas": _has_one_of("lemma"),
    "feats": lambda doc, expected: _every_word(doc, expected, _has_features),
}


def read_cases(path):
    lines = path.read_text(encoding="utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line.strip()]
    for case in cases:
        if not case["expect"] or not case["expect"].keys() <= EXPECTATIONS.keys():
            raise ValueError(
                f"{path}: case {case['id']} expects {list(case['expect'])}, "
                f"but must expect some of {list(EXPECTATIONS)}"
            )
    return cases


def passes(doc, expect):
    return all(EXPECTATIONS[key](doc, expected) for key, expected in expect.items())


def percent_passed(cases):
    """For each topic, with the default model."""
    results = defaultdict(list)
    for case in cases:
        results[case["topic"]].append(passes(wordclass.tag(case["text"]), case["expect"]))
    return {topic: 100 * sum(passed) / len(passed) for topic, passed in results.items()}
