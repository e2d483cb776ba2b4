import inspect
import pickle
import random
import subprocess
import sys

import nltk
import pyarrow as pa
import pytest
from nltk.tokenize import NLTKWordTokenizer

import wordclass
from wordclass.integrations import nltk as ours
from wordclass.integrations.nltk import (
    PerceptronTagger,
    pos_tag,
    pos_tag_sents,
    sent_tokenize,
    word_tokenize,
)

NLTK_TAGS = set(
    """# $ '' ( ) , . : CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR
    RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ``""".split()  # noqa: SIM905
)
CORPUS = [[("dogs", "N"), ("bark", "V"), ("-", "HYPH")], [("cats", "N"), ("purr", "V")]] * 10
nltk_tokens = NLTKWordTokenizer().tokenize


def tags(tokens, **options):
    return [tag for _, tag in pos_tag(tokens, **options)]


@pytest.mark.parametrize(
    "name",
    [
        "pos_tag",
        "pos_tag_sents",
        "word_tokenize",
        "sent_tokenize",
        *(f"PerceptronTagger.{m}" for m in ("__init__", "tag", "tag_sents", "train", "accuracy")),
    ],
)
def test_signatures_are_nltks(name):
    def parameters(function):
        for part in name.split("."):
            function = getattr(function, part)
        return [(p.name, p.default) for p in inspect.signature(function).parameters.values()]

    assert parameters(ours) == parameters(nltk)


@pytest.mark.parametrize(
    "sentence",
    [
        "The well-known, state-of-the-art U.S.-based firm can't pay $3.88 (or 5%) by 9pm.",
        "We cannot add 1/2 a cup of tea and/or milk; they're gonna wait -- or not...",
        "Is Ann's 10-year-old dog #1 in 2019-2020?",
    ],
)
def test_ordinary_sentences_are_cut_as_nltk_cuts_them(sentence):
    assert word_tokenize(sentence) == nltk_tokens(sentence)


def test_nothing_is_rewritten_or_shattered():
    text = 'I don’t "like" https://example.org/a-b'
    assert word_tokenize(text) == ["I", "do", "n’t", '"', "like", '"', "https://example.org/a-b"]


def test_preserve_line_leaves_inner_full_stops_on_their_words():
    text = "We met in York. It rained (again.)"
    expected = nltk.word_tokenize(text, preserve_line=True)
    assert word_tokenize(text, preserve_line=True) == expected
    assert word_tokenize(text)[3:5] == ["York", "."]


def test_sentences_come_back_as_written():
    assert sent_tokenize(" Dr. Li paid  $3.50.\nHe left! ") == ["Dr. Li paid  $3.50.", "He left!"]
    assert sent_tokenize("") == word_tokenize(" ") == pos_tag([]) == pos_tag_sents([]) == []


def test_other_languages_get_no_english_rules():
    assert word_tokenize("Il dit dont.", "french") == ["Il", "dit", "dont", "."]
    assert sent_tokenize("Es regnet. Wir bleiben.", "german") == ["Es regnet.", "Wir bleiben."]


def test_spelling_settles_the_tags_that_differ_from_ewts():
    tokens = "To go to Rome ( [ a ] ) ; or - so ... # 1 , $ 2 ?!".split()  # noqa: SIM905
    expected = {"To": "TO", "to": "TO", "[": "(", "]": ")", "?!": ".", "(": "(", ")": ")"}
    expected |= {";": ":", "-": ":", "...": ":", "#": "#", ",": ",", "$": "$"}
    assert {word: tag for word, tag in pos_tag(tokens) if word in expected} == expected


def test_every_tag_is_one_of_nltks_45():
    pieces = ": ’ t s don @ a.org //x ? a=1 . ! \" '' -LRB- :) *** / - e well-off and/or и 好 to"
    rng = random.Random(0)
    sentences = [rng.choices([*pieces.split(), "", " "], k=rng.randrange(9)) for _ in range(2000)]

    tagged = pos_tag_sents(iter(sentences))

    assert [[word for word, _ in pairs] for pairs in tagged] == sentences
    assert {tag for pairs in tagged for _, tag in pairs} <= NLTK_TAGS
    assert tagged == [pos_tag(tokens) for tokens in sentences]
    assert PerceptronTagger().classes <= NLTK_TAGS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t know.", "PRP VBP RB RB VB ."),
        ("We can’t go.", "PRP MD RB RB VB ."),
        ("It’s Ann’s dog.", "PRP VBZ VBZ NNP POS POS NN ."),
        ("They’ll ask Mr. O’Brien.", "PRP MD MD VB NNP NNP NNP NNP ."),
        ("Go to https://example.org/?a=1 today.", "VB TO NN : NN . NN NN ."),
        ("Write to ann@example.org today.", "VB TO NN NN NN NN ."),
        ('He said "yes" to us.', "PRP VBD `` UH '' TO PRP ."),
        ("Bring cats and/or dogs.", "VB NNS CC NNS ."),
    ],
)
def test_tokens_from_nltks_own_tokeniser_are_read_as_the_text_was(text, expected):
    assert tags(nltk_tokens(text)) == expected.split()


def test_several_sentences_in_one_list_are_tagged_as_several():
    text = 'He said "Stop." Book a table! Time flies. (It does.) Show me.'
    apart = [pair for sentence in sent_tokenize(text) for pair in pos_tag(word_tokenize(sentence))]
    assert pos_tag(word_tokenize(text)) == apart


def test_universal_means_petrovs_twelve():
    tokens = word_tokenize("Oh, there will be Ann's two big dogs to feed in Rome (and $5).")
    expected = "X . DET VERB VERB NOUN PRT NUM ADJ NOUN PRT VERB ADP NOUN . CONJ . NUM . ."
    assert tags(tokens, tagset="universal") == expected.split()
    assert pos_tag_sents([tokens], "universal") == [pos_tag(tokens, "universal")]


def test_nltks_chunker_takes_the_results():
    tagged = pos_tag(word_tokenize("The well-known singer went to the old theatre."))
    tree = nltk.RegexpParser("NP: {<DT><JJ>*<NN>}\nPP: {<TO><NP>}").parse(tagged)

    phrases = [" ".join(word for word, _ in part.leaves()) for part in tree.subtrees()][1:]

    assert phrases == ["The well-known singer", "to the old theatre", "the old theatre"]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: pos_tag("a string"), TypeError),
        (lambda: pos_tag_sents(["a string"]), TypeError),
        (lambda: pos_tag_sents("a string"), TypeError),
        (lambda: pos_tag_sents([None]), TypeError),
        (lambda: pos_tag(["a"], lang="fra"), NotImplementedError),
        (lambda: pos_tag(["a"], lang="rus"), NotImplementedError),
        (lambda: pos_tag(["a"], tagset="brown"), wordclass.UsageError),
        (lambda: PerceptronTagger(load=False).tag(["a"]), wordclass.UsageError),
        (lambda: PerceptronTagger(loc="nowhere"), wordclass.ModelError),
    ],
)
def test_mistakes_are_refused(call, error):
    with pytest.raises(error):
        call()


def test_a_new_tagger_learns_its_corpus_and_is_saved(tmp_path):
    tagger = PerceptronTagger(load=False)
    assert tagger.train(iter(CORPUS), save_loc=str(tmp_path / "saved")) is None

    for copy in (PerceptronTagger(loc=tmp_path / "saved"), pickle.loads(pickle.dumps(tagger))):
        assert copy.classes == {"N", "V", "HYPH"}
        assert copy.tag_sents([["dogs", "bark", "-"]]) == CORPUS[:1]
    gold = [[("cats", "N"), ("purr", "N")]]
    assert tagger.accuracy(gold) == 0.5
    assert tagger.recall(gold)["N"] == 0.5
    with pytest.deprecated_call():
        assert tagger.evaluate(gold) == 0.5


def test_the_stock_tagger_learns_more_and_keeps_nltks_tags(tmp_path):
    tagger = PerceptronTagger()
    sentence = [("We", "PRP"), ("like", "VBP"), ("zorp", "BRAND"), (".", ".")]
    tagger.train([sentence] * 10, save_loc=tmp_path)

    loaded = PerceptronTagger(loc=tmp_path)

    assert loaded.tag([word for word, _ in sentence]) == sentence
    assert loaded.tag(["We", "went", "to", "Rome"])[2] == ("to", "TO")
    assert tags(["We", "like", "zorp"])[2] != "BRAND"


def test_confidence_comes_as_a_third_item():
    triples = PerceptronTagger().tag(["Dogs", "bark"], return_conf=True)
    assert [triple[:2] for triple in triples] == pos_tag(["Dogs", "bark"])
    assert all(0 < confidence <= 1 for *_, confidence in triples)


def test_the_tagger_gives_the_same_results_through_arrow_after_pickling():
    text = "I don’t go to far-off places (often). See example.org :) Or and/or 1/2!"
    tagger = pickle.loads(pickle.dumps(ours.tagger()))

    tokens = tagger.tag_arrow(pa.array([text])).to_pylist()[0]

    sentences = pos_tag_sents(map(word_tokenize, sent_tokenize(text)))
    expected = [pair for pairs in sentences for pair in pairs]
    assert [(token["text"], token["tag"]) for token in tokens] == expected


def test_a_dictionary_wins_over_the_conventions():
    tagger = ours.tagger().with_dictionary({"New York": "ADD", "to": "IN"})
    doc = tagger.tag("Go to New York-based firms")
    assert list(zip(doc.words, doc.tags, strict=True))[1:3] == [("to", "IN"), ("New York", "ADD")]


def test_no_optional_library_is_loaded():
    code = """import sys, wordclass
from wordclass.integrations import jieba, nltk
wordclass.tag("Hi"), nltk.pos_tag(["Hi"]), jieba.posseg.lcut("你好")
print({"jieba", "nltk", "numpy", "pyarrow", "pyspark", "spacy"} & sys.modules.keys())"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    "text",
    [
        "a wanna-be star",
        "a can't-miss, McDonald's-style deal",
        "an I'm-fine look and a shouldn't've-gone face",
        "it's/its and he'll/she'll and can't/won't",
    ],
)
def test_a_contraction_inside_a_compound_is_cut_as_nltk_cuts_it(text):
    assert word_tokenize(text) == nltk_tokens(text)


def test_a_contraction_before_a_loose_hyphen_is_still_cut():
    text = "he can't - or won't- go, and Ann's -5 isn't-"
    assert word_tokenize(text) == wordclass.load("en").tokenize(text)


def test_a_change_of_script_is_no_contraction():
    assert word_tokenize("the 饺子well-known dish") == ["the", "饺子", "well-known", "dish"]


def test_download_accepts_only_the_data_that_is_replaced():
    assert ours.download("punkt_tab", quiet=True)
    assert ours.download(["punkt", "averaged_perceptron_tagger_eng", "universal_tagset"])
    with pytest.raises(wordclass.UsageError, match="'wordnet'"):
        ours.download("wordnet")


def test_training_the_stock_tagger_on_one_sentence_learns_it():
    corrected = [("I", "PRP"), ("went", "VBD"), ("to", "TO"), ("Zorbo", "BRAND")]
    tagger = PerceptronTagger()
    tagger.train([corrected])
    assert tagger.accuracy([corrected]) == 1
