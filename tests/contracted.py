"""A toy language whose tokens are not its words, for the tests of learnt boundaries.

A token is its text, whether a space follows it, and its words, each a form and a Universal tag.
"""

import random
import tempfile
from functools import cache
from pathlib import Path

import wordclass

STEMS = [a + b + c for a in "bdgkmpt" for b in "aeiu" for c in ("n", "rm", "st", "v")]
UNSEEN_STEMS = ["zorb", "frig", "wulp", "shab", "quox", "jent"]


def _word(form, upos, space=True):
    return form, space, [(form, upos)]


def sentences(count, stems=STEMS, seed=0):
    chance = random.Random(seed)

    def noun():
        stem = chance.choice(stems)
        return chance.choice(
            [
                [_word("il-", "DET", False), _word(stem + "u", "NOUN")],
                [_word(f"{stem}u-{chance.choice(stems)}u", "NOUN")],
                [_word(f"{chance.randint(1, 30)}.", "ADJ"), _word(stem + "u", "NOUN")],
                [_word(f"con {stem}u", "NOUN")],
                [_word(f'{stem}"h', "NOUN")],
                [("we" + stem + "u", True, [("we", "CCONJ"), (stem + "u", "NOUN")])],
            ]
        )

    def verb():
        stem = chance.choice(stems)
        return chance.choice(
            [
                [_word(stem + "ar", "VERB")],
                [(stem + "arlo", True, [(stem + "ar", "VERB"), ("lo", "PRON")])],
                [(stem + "ándole", True, [(stem + "ando", "VERB"), ("le", "PRON")])],
                [_word(stem + "ar", "VERB", False), _word("-vu", "PRON")],
            ]
        )

    def place():
        # After "sur", "du" is one word.
        first = chance.choice(
            [
                [("du", True, [("de", "ADP"), ("le", "DET")])],
                [_word("sur", "ADP"), _word("du", "DET")],
                [_word("ta'", "ADP")],
            ]
        )
        return [*first, _word(chance.choice(stems) + "u", "NOUN")]

    def sentence():
        *tokens, (text, _, words) = _word("Mi", "PRON"), *verb(), *noun(), *place()
        if chance.random() < 0.3:
            return [*tokens, (text, True, words), _word("ka", "PART")]  # a question has no stop
        return [*tokens, (text, False, words), _word(".", "PUNCT")]

    return [sentence() for _ in range(count)]


def text_of(corpus):
    return "".join(text + " " * space for sentence in corpus for text, space, _ in sentence)


def forms_of(corpus):
    return [[form for *_, words in sentence for form, _ in words] for sentence in corpus]


def conllu_of(corpus):
    lines = []
    for sentence in corpus:
        number = 0
        for text, space, words in sentence:
            misc = "_" if space else "SpaceAfter=No"
            if len(words) > 1:
                lines.append(
                    f"{number + 1}-{number + len(words)}\t{text}" + "\t_" * 7 + f"\t{misc}"
                )
                misc = "_"
            for form, upos in words:
                number += 1
                head = int(number > 1)
                lines.append(f"{number}\t{form}\t{form[:3]}\t{upos}\t_\t_\t{head}\tdep\t_\t{misc}")
        lines.append("")
    return "\n".join(lines) + "\n"


def trained(conllu, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.conllu")
        path.write_text(conllu, encoding="utf-8")
        return wordclass.train(path, **options)


@cache
def tagger():
    return trained(conllu_of(sentences(400)))
