import random
import textwrap

import pytest

from wordclass.language.rule_sets import rule_settings
from wordclass.readers.corpus import as_corpus
from wordclass.section import Section
from wordclass.tokenizer.model import RuleTokenizerModel
from wordclass.training.tokenizer import rule_tokenizer_for, train_tokenizer

ENGLISH = RuleTokenizerModel(Section(rule_settings("english"), {}))
GENERIC = RuleTokenizerModel(Section(rule_settings("generic"), {}))


def sentences(text, model):
    return [text[spans[0][0] : spans[-1][1]] for spans in model.new_tokenizer().split_text(text)]


def check(marked, model=ENGLISH):
    assert sentences(marked.replace("¦", ""), model) == [s.strip() for s in marked.split("¦")]


@pytest.mark.parametrize(
    "marked",
    [
        "Mr. and Mrs. Lee came at 5 p.m. on Friday. ¦They left at 9 a.m. ¦It rained.",
        "The U.S. Senate met J. A. Smith in St. Louis. ¦So did I. ¦Mary chose plan B. ¦It worked.",
        "Bring pens, etc. and a snack. ¦Bring cups, etc. ¦Lunch is free.",
        "See fig. 3 and Smith et al. (2019). ¦The answer is no. ¦It is 5 ft. 3 in. tall.",
        "It costs $3.50. ¦Visit example.com. ¦It ended in 2019. ¦2020 was worse.",
        '"Sure?" she asked. ¦"Why?" Ms. Li asked. ¦He said, "Go." ¦(It works.) ¦“Yes.” ¦We left.',
        'He said " go . " ¦Then he left .',
        "It works (really!) and is cheap. ¦Wait... what? ¦I waited... ¦Nobody came.",
        "It rained.¦We stayed in!¦Really?!¦Yes.",
        "i went home. ¦it was late! ¦how are you? ¦fine",
        "Great job! 👏 ¦See you. :) ¦It was big.[1][2, 3] ¦It fell.",
        "1. Heat the oven. ¦2. Mix the flour.",
        "ii. Mix it. ¦IV. Results are good. ¦It was Henry VIII. ¦He died.",
        "'Ah! the other man?' ¦'Come, my dear boy! it was simple.' ¦(Oh! that one.)",
        "On the train Maria told Sam I was late",
    ],
)
def test_stops(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Please post the signed\r\nform to our office.",
        "We sent the letter to\nMaria on Monday.",
        "It was signed by Dr.\nOkafor last week.",
        "Introduction\n¦This paper describes a tagger.",
        "Dear Sam,\n¦Thanks for the note.\n¦Best,\n¦Ana",
        "Council approves new budget for schools\n¦Storm closes coastal roads in the north\n"
        "¦Local team wins its first title in years\n¦Scientists find water on distant planet",
        "so tired today\n¦need coffee\n¦why is monday morning always like this\n¦lol",
        "Steps:\n¦1. Open the lid\n¦2. Add water\n¦- Wait",
        "7\n¦Tides\n¦2.1\n¦Causes\n¦The oldest account of the tides, which sailors in the North\n"
        "Atlantic still repeat to each other, holds that most people\nmisjudge the moon.\n"
        "¦8\n¦Winds",
        "c) Refusing to lend the hall on a weekday for the use of some\nclubs, bands or choirs; or",
        "Finally got the garden fence painted before the rain came\n¦so tired\n"
        "¦need some coffee and a bun\n¦Anyone else still awake at this hour\n¦lol",
        "' Good night , then.'\n¦' Farewell ,' said he.\n¦THE END.\n¦' What now?' I asked.",
    ],
)
def test_line_ends(marked):
    check(marked)


PROSE = [
    "The harbour committee met Captain Ana Reyes on Tuesday to discuss the winter timetable.",
    "Nobody from Northern Ferries came, although Mr. Patel had promised Reyes an answer by March.",
    "Was the delay deliberate?",
    "The chair thought so, and asked Helen Brook to write to the Transport Office in London.",
]


@pytest.mark.parametrize("width", range(40, 101, 4))
def test_hard_wrapping_changes_no_sentence(width):
    text = textwrap.fill(" ".join(PROSE * 2), width)
    assert [" ".join(s.split()) for s in sentences(text, ENGLISH)] == PROSE * 2


@pytest.mark.parametrize("marks", ["> ", ">", ">> ", "> > "])
@pytest.mark.parametrize("width", range(48, 81, 8))
def test_quoting_an_email_changes_no_sentence(marks, width):
    text = textwrap.indent(textwrap.fill(" ".join(PROSE * 2), width), marks)
    assert [" ".join(s.replace(">", "").split()) for s in sentences(text, ENGLISH)] == PROSE * 2


def test_a_quotation_is_apart_from_the_reply_and_has_paragraphs():
    check("On Friday we heard from\n¦> Dear Sam and\n¦>\n> all the\n¦Thanks")
    check("It holds whenever the count is\n> 5 or so.")
    check("> 1. Heat the oven.\n¦> 2. Mix the flour.\n¦>")
    check("> > >")


def test_generic_stops():
    check("Ali 3. kez geldi. ¦Bylo to 1. ledna 2020. ¦Pak odjel.", GENERIC)
    check("Přišel 3. května. ¦¿Qué tal? ¦„Gut.“ ¦यह ठीक है। ¦هل أنت بخير؟ ¦نعم.", GENERIC)


def corpus_of(lines):
    return as_corpus([[(word, "X") for word in line.split()] for line in lines])


@pytest.mark.parametrize(
    ("line", "text", "expected"),
    [
        ("the dog does n't bark", "well-fed dogs don't", "well - fed dogs do n't"),
        ("the well-fed dog barks", "well-fed dogs don't", "well-fed dogs do n't"),
        ("l' eau de Mme. Roy", "Mme. Li boit-il l'air don't", "Mme. Li boit-il l' air don't"),
    ],
)
def test_rules_follow_the_corpus(line, text, expected):
    (spans,) = rule_tokenizer_for(corpus_of([line])).new_tokenizer().split_text(text)
    assert [text[start:end] for start, end in spans] == expected.split()


@pytest.fixture(scope="module")
def invented():
    """A language in which "zv." is an abbreviation, although its dot is a token."""
    rng = random.Random(0)
    vocabulary = ["kolo", "mira", "tesu", "vand", "opi", "lurem", "sab"]

    def sentence():
        words = rng.choices(vocabulary, k=rng.randint(3, 9))
        if rng.random() < 0.3:
            words.insert(2, "zv . " + rng.choice(vocabulary).title())
        return " ".join([words[0].title(), *words[1:], "."])

    return corpus_of([sentence() for _ in range(600)])


def test_the_model_learns_what_the_rules_do_not_know(invented):
    check("Kolo mira zv. ¦Tesu opi. ¦Sab vand.", rule_tokenizer_for(invented))
    check("Kolo mira zv. Tesu opi. ¦Sab vand.", train_tokenizer(invented))


def test_training_is_repeatable_and_its_section_is_complete(invented):
    first, second = train_tokenizer(invented).section, train_tokenizer(invented).section
    assert first.arrays == second.arrays
    check("Kolo mira zv. Tesu opi.", RuleTokenizerModel(Section(first.settings, first.arrays)))


@pytest.mark.parametrize("lines", [["a"], ["a"] * 400, ["no stops at all here"] * 400, ["."] * 400])
def test_a_corpus_that_teaches_nothing_leaves_the_rules_in_charge(lines):
    check("One two. ¦Three four? ¦Five J. Six", train_tokenizer(corpus_of(lines)))
