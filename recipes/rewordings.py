"""English sentences reworded into kinds that the training text has too few of.

Each function takes a sentence's ``(word, "UPOS|XPOS")`` pairs, and gives the same list if the
sentence is not fit for it. They find their places in a string with a letter for each word.
"""

import re
import zlib

LETTERS = {
    **dict.fromkeys(("DT", "PRP$"), "d"),
    **dict.fromkeys(("JJ", "JJR", "JJS", "CD"), "j"),
    **{"NN": "n", "NNS": "s", "NNP": "N", "NNPS": "s", "PRP": "p", "IN": "i", "TO": "t"},
    **{"VB": "b", "VBP": "v", "VBZ": "z", "VBD": "e", "VBN": "u", "VBG": "g", "MD": "m"},
    **{"RB": "r", "CC": "c", ",": ",", ":": ",", ".": ".", "POS": "'"},
}
NOUN_PHRASE = r"d?[jnN]*[nNs]"
SUBJECT = rf"(?:p|{NOUN_PHRASE}(?:[i']{NOUN_PHRASE})?)"
# A short clause may end a sentence, or be cut off where the next begins.
REST = r"[^,.vzemA_]{0,12}(?=[,.]|$)"
STOP, QUESTION_MARK = (".", "PUNCT|."), ("?", "PUNCT|.")


def found(pattern, sentence):
    """The words of each group of the first match. ``A`` is a finite auxiliary, ``_`` any other."""
    letters = "".join(
        "A"
        if tag.startswith("AUX|VB") and tag[-1] in "ZPD"
        else "_"
        if tag.startswith("SCONJ")
        else LETTERS.get(tag.partition("|")[2], "x" if tag[-2:] in ("RP", "PH", "BR") else "_")
        for _, tag in sentence
    )
    match = re.search(pattern, letters)
    return match and [sentence[slice(*span)] for span in match.regs[1:]]


def pick(sentence, options):
    """As if at random, but the same in every run."""
    return options[zlib.crc32(repr(sentence).encode()) % len(options)]


def begun(words):
    (word, tag), *rest = words
    return [(word[:1].upper() + word[1:], tag), *rest]


def lowered(words):
    (word, tag), *rest = words
    return words if "NNP" in tag or word == "I" else [(word.lower(), tag), *rest]


def without_subject(sentence):
    """*She reports no pain* becomes *Reports no pain*, as in notes."""
    parts = found(rf"(z(?=[^,.]){REST}(?:cz{REST})?)", sentence)
    return [*begun(parts[0]), STOP] if parts else sentence


def with_bare_plural(sentence):
    """*The fares will rise* becomes *Fares to rise*, lest every such first word pass for a verb."""
    parts = found(rf"(s)((?:i{NOUN_PHRASE})?)(r?[veA]|[mt]b)({REST})", sentence)
    if not parts or parts[0][0][1] != "NOUN|NNS":
        return sentence
    noun, phrase, verb, rest = parts
    if verb[0][1] == "AUX|MD" and pick(sentence, [True, False]):
        verb = [("to", "PART|TO"), *verb[1:]]
    return [*begun(noun), *phrase, *verb, *rest, *pick(rest, [[STOP], [STOP], []])]


def with_signs(sentence):
    """*It rose 3.5 points* becomes *It rose +3.5 points*."""
    sign = pick(sentence, "--+")
    return [
        (sign + word if tag == "NUM|CD" and re.fullmatch(r"\d{1,3}(\.\d+)?", word) else word, tag)
        for word, tag in sentence
    ]


def as_command(sentence):
    """*You can book a room* becomes *Book a room*. Some objects become a path or a name."""
    parts = found(rf"[tmps]([bv])((?:p|{NOUN_PHRASE})?)({REST})", sentence)
    if not parts or not (parts[1] or parts[2]) or not parts[0][0][1].startswith("VERB"):
        return sentence
    [(verb, _)], thing, rest = parts
    names = [pair for pair in sentence if pair[1] == "PROPN|NNP"]
    if thing and names and (thing[0][1] == "PRON|PRP" or pick(names, [True, *[False] * 5])):
        thing = names[:1]
    elif len(thing) > 1 and pick(sentence, [True, *[False] * 4]):
        path = "/".join(word.lower() for word, tag in thing if not tag.endswith(("DT", "$")))
        start = pick(rest, ["/", "/", "~/", "./", ""])
        ending = pick(thing, [".txt", ".py", ".conf", *[""] * (3 if start else 0)])
        thing = [(start + path + ending, "NOUN|NN")]
    command = [(verb, "VERB|VB"), *thing, *rest]
    command += pick(command, [[STOP], [STOP], []])
    return pick(command, [begun, begun, begun, begun, list])(command)


def as_question(sentence):
    """*The key fits* becomes *Does the key fit?*, and so do *The key will fit* and *to fit*."""
    parts = found(rf"(?:^|[,_bezv])({SUBJECT})(?<!p)([mAt]?)([bvzu])({REST})", sentence)
    if not parts:
        return sentence
    subject, helper, [(verb, tag)], rest = parts
    present = ("do", "AUX|VBP") if subject[-1][1].endswith("S") else ("does", "AUX|VBZ")
    forms = [present, present, ("did", "AUX|VBD")]
    if tag == "VERB|VBN":
        forms = [each for each in helper if each[0] in ("has", "have", "had", "were")]
    elif tag == "VERB|VBZ" and (base := re.fullmatch(r"(.*(?:[^aeis]|[^hiosx]e))s", verb)):
        verb, tag = base[1], "VERB|VB"
    elif tag in ("VERB|VB", "VERB|VBP"):
        forms += [each for each in helper if each[1] == "AUX|MD" and each[0].isalpha()]
        tag = "VERB|VB"
    else:
        return sentence
    if not forms:
        return sentence
    asked = pick(subject, [*[[]] * 9, *([(word, "ADV|WRB")] for word in ("why", "when", "how"))])
    start = begun([*asked, pick(sentence, forms)])
    return [*start, *lowered(subject), (verb, tag), *pick(rest, [rest, []]), QUESTION_MARK]


def contracted(sentence):
    """*The train has stopped* becomes *The train 's stopped*, and so does *The train stopped*."""
    pattern = rf"(?:^|[,_cve])({SUBJECT})(?<=[nN])(A?)(r?)([uge])(?![jnsN])({REST})"
    parts = found(pattern, sentence)
    if not parts:
        return sentence
    subject, helper, adverb, [(verb, tag)], rest = parts
    if tag == "VERB|VBD" and verb.endswith("ed") and pick(sentence, [True, False, False]):
        tag = "VERB|VBN"
    elif not helper or helper[0][0] not in ("has", "is", "had"):
        return sentence
    clitic = pick(subject, ["'s", "'s", "’s"]), "AUX|VBZ"
    return [*begun(subject), clitic, *adverb, (verb, tag), *pick(rest, [rest, rest, []]), STOP]


def with_single_quotes(sentence):
    """As in British fiction."""
    marks = pick(sentence, ["''", "''", "‘’"]) if any(w in '"“”' for w, _ in sentence) else "''"
    quotes = dict(zip(("PUNCT|``", "PUNCT|''"), marks, strict=True))
    return [(quotes.get(tag, word) if word in '"“”' else word, tag) for word, tag in sentence]
