import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordclass.language.rule_sets import rule_settings
from wordclass.section import Section
from wordclass.tokenizer.model import RuleTokenizerModel


def tokenizer(rule_set="english", **changes):
    return RuleTokenizerModel(Section(rule_settings(rule_set) | changes, {})).new_tokenizer()


ENGLISH, GENERIC = tokenizer(), tokenizer("generic")


def words(text, tokenizer=ENGLISH):
    return [text[start:end] for sentence in tokenizer.split_text(text) for start, end in sentence]


def check(marked, tokenizer):
    """``marked`` has a bar at each cut that is not at white space."""
    assert words(marked.replace("¦", ""), tokenizer) == marked.replace("¦", " ").split()


@pytest.mark.parametrize(
    "marked",
    [
        "do¦n't ca¦n't wo¦n’t DO¦N'T should¦n't¦'ve I¦'d it¦’s James¦' y'¦all do n't",
        "gon¦na Wan¦na can¦not du¦n¦no do¦nt i¦m IM well were",
        "o'clock O'Neil¦'s rock'n'roll 'em '90s 80's '¦hello¦' ‘¦y¦’ '¦s¦'",
        "well¦-¦known e-mail non-stop Anti-war mid-1990s over¦-¦the¦-¦top 10¦-¦20 a¦--¦b a¦—¦b",
        "Dr. Li of Acme Inc. and the U.S. met J.R.R. Tolkien¦, Ph.D.¦, e.g. on Sat. or no. 4",
        "the cat sat¦. We bought pens¦, etc¦. They left the U.K.",
        "$¦5.99 US$¦5 1,000.50 3,50 1¦,¦2¦,¦3 5¦% -3.5 .5 1e-5 2nd 1990s 3D 5G v1.2.3 #¦1",
        "9¦pm 9:30¦am 5¦p.m. 10¦km 3¦days 2024-03-09 9/11 1¦/¦2 555-0142 90210-1234 5¦'¦11¦\"",
        "(¦https://example.org/a_(b)¦)¦. <¦www.example.org¦> example.com/a?b=c¦! a.b@example.org¦,",
        "@bob¦'s #tag¦! #2020vision my-file.txt os.path.join snake_case AT&T C++ w/o and¦/¦or",
        "Tom &amp; Jo &lt;¦3 &#39;¦s &#x27; a¦&nbsp;¦b R&D¦; Smith¦&¦Sons¦, &¦;",
        "report¦(¦1¦)¦.pdf (¦so¦)¦.¦Doc >.< <¦b¦>¦.¦<¦/¦p¦>",
        "good¦:) :-( ;P <3 ^_^ -_- (¦a¦)¦: a¦:¦b",
        "hi¦😀¦there 😀¦😀 👩🏽‍🚀¦! 🇳🇿¦🇦🇺 1️⃣¦2️⃣ ❤️¦.",
        "wait¦...¦what¦?! so¦...¦? **¦bold¦** ----- -> “¦x¦”¦, end¦.¦The",
        "cafe\u0301 naïve soft\u00adhyphen Привет¦, ate¦饺子¦today 東京¦タワー ไทย¦go",
    ],
)
def test_english_tokens(marked):
    check(marked, ENGLISH)


@pytest.mark.parametrize(
    "marked",
    [
        "don't gonna cannot Ankara'da well-known 9pm Dr¦. etc¦. so",
        "¿¦Qué¦? «¦oui¦» „¦ja¦“ 3,14159 1.000,5 10¦-¦20 col·legi z.B. so",
        "यह ठीक है¦। مرحبا¦، می‌خواهم https://example.org/a-b¦, a@example.org 👍🏽",
    ],
)
def test_generic_tokens_know_no_english(marked):
    check(marked, GENERIC)


def test_settings_carry_a_language_s_own_habits():
    french = tokenizer("generic", split_hyphens=True, words={"elided": "l qu", "title": "mme"})
    check("L’¦eau qu'¦il boit¦-¦il aujourd'hui Mme. Roy", french)
    check("a well-known fact is¦n't", tokenizer(split_hyphens=False))


@pytest.mark.parametrize(
    ("switch", "off", "on"),
    [
        ("split_hyphens", "well-known", "well¦-¦known"),
        ("split_units", "10days", "10¦days"),
        ("thousands_comma", "3,14159", "3¦,¦14159"),
        ("join_digit_groups", "9¦/¦11", "9/11"),
        ("apostrophe_years", "'¦90s", "'90s"),
    ],
)
def test_a_switch_works_alone(switch, off, on):
    check(off, GENERIC)
    check(on, tokenizer("generic", **{switch: True}))


def test_a_word_that_is_fused_in_two_ways_loses_no_character():
    assert words("abcde f", tokenizer(words={"fused": "ab|cde abcd|e"})) == ["abcde", "f"]


def assert_lossless(text):
    for each in ENGLISH, GENERIC:
        found = words(text, each)
        assert "".join(found) == "".join(text.split())
        assert all(word.split() == [word] for word in found)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=())))
def test_no_character_is_lost(text):
    assert_lossless(text)


def test_no_code_point_is_lost():
    assert_lossless("".join(map(chr, range(0x110000))))


PARTS = [
    *"aAIn'’.,:;!?-_/@#&*+()[]<>\"$%13 \n\0\ud800\u0301\u200d\ufe0f😀汉",
    *[
        "n't",
        "gonna",
        "Dr",
        "etc",
        "no",
        "U.S",
        "www.",
        "http://",
        ".com",
        ".txt",
        "re",
        "The",
        "'s",
        "000",
        "pm",
        "w/",
        "C++",
    ],
]


def awkward_texts(count):
    rng = random.Random(count)
    return ["".join(rng.choices(PARTS, k=rng.randint(1, 12))) for _ in range(count)]


def test_no_character_is_lost_where_rules_meet():
    for text in awkward_texts(20_000):
        assert_lossless(text)


def test_the_cache_changes_nothing():
    for text in awkward_texts(500):
        words(text)
        assert ENGLISH.split_text(text) == tokenizer().split_text(text)


def test_the_short_cut_for_bare_words_changes_nothing():
    cutter = tokenizer(whole=["yahoo."])
    text = "I said Gonna, IM gonna be OK, McDonald said, cannot a DONT x, The end. Dr. A. OK. "
    text += "No. 5 etc. gonna. Yahoo. Sat. b. " + "plain words, " * 300 + "done."
    assert cutter.split_text(text) == cutter.split_text(text.replace(" ", "\t") + "\t")


@pytest.mark.parametrize(
    ("unit", "count"), [("!", 1), ("𪚥", 1), ("a", 1), ("(", 200_000), ("1️⃣", 200_000)]
)
def test_long_runs(unit, count):
    assert len(words(unit * 200_000)) == count
