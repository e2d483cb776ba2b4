"""The seventeen part-of-speech tags of Universal Dependencies.

Each entry is the Universal tag, the meaning, and examples with the word meant in brackets.
"""

TAGS = {
    "NOUN": ("NOUN", "common noun: a kind of thing, being or idea", "table, idea, 城市 city"),
    "PROPN": ("PROPN", "name of one person, place or thing", "Lisbon, NASA, 北京 Beijing"),
    "VERB": ("VERB", "verb: an action, event or state", "walk, knew, 完成 finish"),
    "AUX": ("AUX", "helping verb, or the linking 'be'", "must, [has] gone, 是 be"),
    "ADJ": ("ADJ", "adjective: describes a noun", "green, third, 重要 important"),
    "ADV": ("ADV", "adverb: describes a verb or adjective", "slowly, very, 已经 already"),
    "PRON": ("PRON", "pronoun: stands in for a noun phrase", "she, my, who, 我们 we"),
    "DET": ("DET", "determiner: says which one is meant", "the, every, 这些 these"),
    "NUM": ("NUM", "cardinal number", "three, 2.5, 两 two"),
    "ADP": ("ADP", "preposition or postposition", "in, of, 从 from"),
    "CCONJ": ("CCONJ", "conjunction that joins equals", "and, or, 和 and"),
    "SCONJ": ("SCONJ", "conjunction that opens a dependent clause", "because, if, 虽然 although"),
    "PART": ("PART", "particle: a grammatical marker of no other class", "not, 's, 的 of"),
    "INTJ": ("INTJ", "interjection", "oh, please, 哎 hey"),
    "PUNCT": ("PUNCT", "punctuation", ". ? ( 。"),
    "SYM": ("SYM", "symbol or emoji", "$ % + :)"),
    "X": ("X", "anything else, such as a foreign word or a fragment", "[bon] voyage, xkqz"),
}
