"""Patterns, against Python's own regular expressions."""

import pickle
import random
import re

import pytest

import wordclass
from wordclass.doc import doc_from_tokens
from wordclass.errors import DataWarning, UsageError
from wordclass.query import values
from wordclass.query.values import Value

# A letter stands for each kind of token, so that `re` can match a sentence as a string.
TOKENS = {
    "a": ("old", "JJ", "ADJ"),
    "b": ("Old", "NNP", "PROPN"),
    "c": ("man", "NN", "NOUN"),
    "d": ("men", "NNS", "NOUN"),
    "e": ("his", "PRP$", "PRON"),
}
ATOMS = {
    "[]": ".",
    "ADJ": "a",
    "NOUN": "[cd]",
    "NN": "c",
    "PRP$": "e",
    '"old"': "a",
    '"old"%c': "[ab]",
    "'m.n'": "[cd]",
    '[pos="NN.?" & word!="men"]': "[bc]",
    '[!(upos="NOUN" | text="o.*")]': "[be]",
    '[tag="JJ" | upos="NOUN" & !form="man"]': "[ad]",
}
ROUNDS = 400
REPEATS = ["", "", "", "?", "*", "+", "{2}", "{0,2}", "{1,3}", "{2,}", "{,1}", "{0}"]


def doc_of(sentences):
    text, tokens = "", []
    for sentence in sentences:
        tokens.append([])
        for word, tag, upos in map(TOKENS.get, sentence):
            tokens[-1].append((len(text), len(text) + len(word), tag, upos, 1.0))
            text += word + " "
    return doc_from_tokens(text, tokens)


def random_pattern(generator, atoms, space, depth=2):
    """The same pattern twice: with the keys of `atoms`, and with their values."""
    ours = theirs = ""
    for option in range(generator.choice([1, 1, 2])):
        ours, theirs = ours + "|" * option, theirs + "|" * option
        for _ in range(generator.randint(1, 3)):
            if depth and generator.random() < 0.3:
                parts = [f"({each})" for each in random_pattern(generator, atoms, space, depth - 1)]
            else:
                parts = generator.choice(list(atoms.items()))
            repeat = generator.choice(REPEATS)
            ours, theirs = f"{ours}{parts[0]}{repeat}{space}", f"{theirs}{parts[1]}{repeat}"
    return ours, theirs


def test_random_patterns_match_as_regular_expressions_do():
    generator, found = random.Random(1), 0
    for _ in range(ROUNDS):
        pattern, expression = random_pattern(generator, ATOMS, " ")
        sentences = ["".join(generator.choices("abcde", k=generator.randint(1, 6))) for _ in "1234"]
        doc, expected = doc_of(sentences), []
        for letters, sentence in zip(sentences, doc.sentences, strict=True):
            matches = re.finditer(expression, letters)
            expected += [sentence[slice(*match.span())] for match in matches if match[0]]
        assert doc.find(pattern) == expected, (pattern, sentences)
        found += len(expected)
    assert found > 1000


def test_the_automaton_reads_a_value_as_re_does(monkeypatch):
    monkeypatch.setattr(values, "_FEW", -1)
    generator, found = random.Random(2), 0
    atoms = ["a", "B", ".", r"\.", r"\w", "[^a]", "[]a|]", r"[\]]", r"\x61", r"\(", "{", "]", " "]
    for _ in range(ROUNDS):
        source, _ = random_pattern(generator, {atom: atom for atom in atoms}, "")
        source = (
            generator.choice(["", "^"]) + source.replace("*", "*?") + generator.choice(["", "$"])
        )
        for flag in (0, re.IGNORECASE):
            value = Value(source, bool(flag))
            for size in (0, 1, 1, 2, 2, 3, 4):
                text = "".join(generator.choices("aabB.(]{ ", k=size))
                assert value.matches(text) == bool(re.fullmatch(source, text, flag)), (source, text)
                found += value.matches(text)
    assert found > 500


def texts(doc, pattern):
    return [match.text for match in doc.find(pattern)]


def test_matches_are_slices_with_offsets_and_annotations():
    doc = wordclass.tag("A man met two wise old men. They were not often seen.")
    assert doc.find('ADJ+ [lemma="man"]') == [doc[4:7]]
    [match] = doc.sentences[1].find('[lemma="be"] []{0,2} [feats=".*VerbForm=Part.*"]')
    assert (doc.text[match.start : match.end], match.lemmas[0]) == ("were not often seen", "be")
    assert texts(doc, ". PRON") == texts(doc[:5], "ADJ ADJ") == wordclass.tag("").find("[]") == []
    assert texts(pickle.loads(pickle.dumps(doc)), 'SYM | [lemma="meet"]') == ["met"]


def test_bare_tags_are_literal_and_a_missing_value_equals_nothing():
    doc = wordclass.tag('He said, "I don\'t like my (old) hat."')
    assert texts(doc, "PRP$ -LRB- | , `` | . ''") == [', "', "my (", '."']
    assert texts(doc, r'"\"" PRON') == ['"I']
    assert len(doc.find('[multiword!=".*"]')) + len(doc.find('[multiword=".*"]')) == len(doc)
    assert texts(doc, '[multiword=".*"]') == ["do", "n't"]


def test_a_value_may_refer_back_and_look_around():
    doc = wordclass.load("zh").tag_words(["高高兴兴", "地", "看看", "北京"])
    assert texts(doc, r'"(.)\1(.)\2" | "(.+)\1"') == ["高高兴兴", "看看"]
    assert texts(doc, '"(?!.*看).{2,}"') == ["高高兴兴", "北京"]


def test_a_value_may_set_flags():
    doc = wordclass.load("en").tag_words(["A" * 5000, "Ab", "AB"])
    assert texts(doc, '"(?ix) (a+)+ # a comment"') == ["A" * 5000]
    assert texts(doc, '"(?i:a)b"') == ["Ab"]


@pytest.mark.parametrize(
    ("pattern", "meant", "matches"),
    [
        ('[feats="Number=Plur"]', ".*Number=Plur.*", ["We", "dogs"]),
        ('[feats="Case=Nom|Person=1"]', ".*Case=Nom.*Person=1.*", ["We"]),
        ('[feats="Case=Nom|Case=Acc.*"]', ".*(Case=Nom|Case=Acc).*", ["We", "him"]),
        ('[tag="VB*"]', "VB.*", ["showed"]),
    ],
)
def test_a_value_meant_for_part_of_a_field_brings_a_warning(pattern, meant, matches):
    doc = wordclass.tag("We showed him dogs.")
    with pytest.warns(DataWarning, match=re.escape(f'write "{meant}"')):
        assert len(doc.find(pattern)) < len(matches)
    found = texts(doc, re.sub('".*"', f'"{meant}"', pattern))
    assert [word for word in found if word in matches] == matches


def test_a_value_may_list_thousands_of_words():
    listed = "|".join(f"word{number}" for number in range(3000))
    assert texts(wordclass.tag("word2999 word3000"), f'"{listed}"') == ["word2999"]


def test_a_tag_of_either_model_is_known_before_that_model_is_needed():
    assert wordclass.load("auto").tag("In Rome").find("ns") == []


@pytest.mark.parametrize(
    "pattern",
    [
        "(([]*)*)+ PRON",
        "(NOUN | NOUN NOUN | NOUN?)* PRON",
        "NOUN* PRON | ADJ",
        "[]{1,200} PRON",
        "(NOUN?){30} NOUN{30} PRON",
    ],
)
def test_patterns_that_would_stall_a_backtracking_matcher_end(pattern):
    assert doc_of(["c" * 30_000]).find(pattern) == []


def test_a_long_sentence_is_not_scanned_again_for_each_match():
    assert len(doc_of(["c" * 100_000]).find("NOUN* PRON | NOUN")) == 100_000


@pytest.mark.parametrize(
    "value",
    ["(a+)+b", "(a|aa)*b", ".*a.*a.*a.*b", "(a?){40}a{40}b", "(|){60}b", "((){9999}){9999}"],
)
def test_values_that_would_stall_re_end(value):
    doc = wordclass.load("en").tag_words(["a" * 60, "a" * 100_000])
    assert doc.find(f'"{value}"') == []


@pytest.mark.parametrize(
    ("pattern", "marked", "message"),
    [
        ("ADJ+ NUON", "NUON", "no tag 'NUON'; did you mean NOUN"),
        ("adj NOUN", "adj NOUN", "did you mean ADJ"),
        ("the NOUN", "the NOUN", "no tag 'the'; a word goes in quotes: \"the\"\n"),
        ('[pos="NOUN"]', 'NOUN"]', r'mean \[upos="NOUN"\]'),
        ('[tag="(adj|adv)"]', '(adj|adv)"]', r'mean \[upos="\(ADJ\|ADV\)"\]'),
        ("ADJ N.* VERB", "N.* VERB", r'mean \[tag="N\.\*"\]'),
        ("(VB.)", "VB.)", r'mean \[tag="VB\."\]'),
        ("J*", "J*", r'mean \[tag="J\.\*"\]'),
        ('[tag="V*"]', 'V*"]', r'mean \[tag="V\.\*"\]'),
        ("<s> PRON", "<s> PRON", "structures.* not supported"),
        ("NOUN within s", "within s", "structures.* not supported"),
        ("ADJ [NOUN]", "[NOUN]", "drop the brackets"),
        ("INF", "INF", "did you mean IN"),
        ("CONJN", "CONJN", "did you mean .CONJ"),
        ("NP", "NP", "did you mean NNP"),
        ("TV", "TV", "'TV'; `wordclass tags` lists them"),
        ('[tag="VBX"]', 'VBX"]', "no tag 'VBX'; did you mean VB"),
        ('[tag="PRP$" & upos!="NN"]', 'NN"]', r'mean \[tag="NN"\]'),
        ('[lema="be"]', 'lema="be"]', "did you mean lemma"),
        ('[start="1"]', 'start="1"]', "no text field"),
        ("[lemma=be]", "be]", "between two straight quotes"),
        ('"词" "open', '"open', "between two straight quotes"),
        ('[lemma="be"', "", "a closing ]"),
        ("ADJ “man”", "“man”", "straight quotes"),
        ("(NOUN", "", r"a closing \)"),
        ("NOUN)", ")", "none is open"),
        ("NOUN+*", "*", "expected a token"),
        ("NOUN{3,1}", "{3,1}", "smaller number"),
        ('"a"%d', "%d", "only flag"),
        ('"ab(c"', '(c"', "missing .* regular expression"),
        ('"?"', '?"', "nothing to repeat"),
        ('"[[:alpha:]]"', '[:alpha:]]"', "write a class"),
        (r'"(a+)+\1b"', r'(a+)+\1b"', "repeat less"),
        ("", "", "is empty"),
        ("NOUN |", "", "is empty"),
        ("[]{9999999999}", "[]{9999999999}", "over 5,000 states"),
        ("((NOUN{99}){99}){99}", "((NOUN{99}){99}){99}", "over 5,000 states"),
        ('"a{9999}b*c*"', 'a{9999}b*c*"', "repeat less"),
    ],
)
def test_a_fault_is_pointed_at(pattern, marked, message):
    with pytest.raises(UsageError, match=message) as caught:
        wordclass.load("en").tag("A man").find(pattern)
    _, shown, caret = str(caught.value).split("\n")
    assert shown.replace("词", "..")[len(caret) - 1 :] == marked


def test_what_cannot_be_matched_is_refused():
    doc = wordclass.train("toy", "hmm").tag("a" * 20_000)
    with pytest.raises(UsageError, match="the model gives no lemma"):
        doc.find('[lemma="be"]')
    with pytest.raises(UsageError, match="nested too deeply"):
        doc.find("(" * 5000)
    with pytest.raises(UsageError, match="too long on a word of 20,000 characters"):
        doc.find(r'".*(.)\1.*b"')


def test_a_damaged_pattern_is_a_usage_error_or_a_pattern():
    generator, doc = random.Random(3), doc_of(["eaacbd"])
    for _ in range(ROUNDS):
        pattern = list(random_pattern(generator, ATOMS, " ", 1)[0])
        pattern[generator.randrange(len(pattern))] = generator.choice("()[]{}\"'\\|&!%?*,9 \0$^")
        try:
            assert all(doc.find("".join(pattern)))
        except UsageError as error:
            assert "at character" in str(error)
