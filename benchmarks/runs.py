"""Everything that is timed, by name."""

from functools import partial

from benchmarks import ours, peers, texts
from benchmarks.measuring import Stream, Task
from benchmarks.ours import bundled, each, many, trained
from benchmarks.texts import Text

FORMATS = ["slash", "jsonl", "vertical", "tsv"]
LANGUAGES = {"fr": "French", "ko": "Korean", "tr": "Turkish", "vi": "Vietnamese"}
UDPIPE_SHARE = 0.05

WORDS, ENGLISH, CHINESE = Text("en", raw=False), Text("en", raw=True), Text("zh", raw=True)
EN, ZH = bundled("en"), bundled("zh")
EN_RAW, ZH_RAW = many(EN, "words", "upos"), many(ZH, "words", "tags")
RUSTLING, RJIEBA = peers.rustling_perceptron(), peers.each("rjieba", "tag")
OUR_NLTK, OUR_JIEBA = "wordclass.integrations.nltk", "wordclass.integrations.jieba"
EN_SENTENCE, ZH_SENTENCE = "Time flies like an arrow.", "云南全面完成党报党刊发行任务。"


def _hmm(column):
    return many(trained("en", algorithm="hmm", tags=column), "tags")


def _unseen(text):
    return text._replace(variant="unseen")


def _short(text):
    return text._replace(variant="short")


def _tagger_training(language, **options):
    return ours.training(language, morphology="none", **options)


def _start(title, open_run):
    return Task(title, open_run, "calls", repeats=7)


# The order keeps each run near its rival in time.
# fmt: off
RUNS = {
    "en-words": Stream("wordclass `en`", many(EN, "upos"), WORDS, "UPOS"),
    "en-calls": Stream("wordclass `en`, `tag_words`", each(EN, "tag_words", "upos"), WORDS, "UPOS"),
    "en-treebank": Stream("wordclass, EWT alone", many(trained("en"), "upos"), WORDS, "UPOS"),
    "rustling": Stream("rustling perceptron", RUSTLING, WORDS, "UPOS"),
    "en-raw": Stream("wordclass `en`, raw text", EN_RAW, ENGLISH, "UPOS"),
    "en-raw-treebank": Stream(
        "wordclass, EWT alone, raw text", many(trained("en"), "words", "upos"), ENGLISH, "UPOS"),
    "fastnltk-raw": Stream("fastnltk, raw text", peers.fastnltk(raw=True), ENGLISH, "XPOS", 0.2),
    "crfsuite": Stream("python-crfsuite", peers.crfsuite, WORDS, "UPOS", 0.1),

    "en-raw-lemmas": Stream("`en`, raw text, lemmas", many(EN, "words", "lemmas"), ENGLISH),
    "en-raw-feats": Stream("`en`, raw text, features", many(EN, "words", "feats"), ENGLISH),
    "en-lemmas": Stream("`en`, lemmas", many(EN, "lemmas"), WORDS, "lemmas"),
    "simplemma": Stream("simplemma", peers.simplemma, WORDS, "lemmas"),
    "spacy": Stream("spaCy `en_core_web_sm`", peers.spacy_lemmas, WORDS, "lemmas", 0.05),
    "en-conllu": Task("the command, English", ours.command(ENGLISH, "conllu")),
    "udpipe-en": Task(
        "UDPipe 1", peers.udpipe("en", texts.english(UDPIPE_SHARE)), share=UDPIPE_SHARE),
    **{f"{code}-raw": Task("wordclass", partial(ours.treebank_tags, code)) for code in LANGUAGES},
    **{f"{code}-conllu": Task("the command", partial(ours.treebank_command, code))
       for code in LANGUAGES},
    **{f"udpipe-{code}": Task("UDPipe 1", peers.udpipe(code, partial(texts.treebank_text, code)))
       for code in LANGUAGES},

    **{f"command-{name}": Task("the command", ours.command(ENGLISH, name)) for name in FORMATS},
    "arrow": Task("`tag_arrow`", ours.arrow(ENGLISH)),
    "en-dictionary": Stream(
        "`en` with a dictionary", many(ours.with_dictionary("en"), "words", "upos"), ENGLISH),
    "en-confidence": Stream("`en`, confidences", many(EN, "words", "upos", "confidences"), ENGLISH),
    "en-tokens": Stream("`en`, tokens", many(EN), ENGLISH),
    "en-raw-2": Stream("`en`, two threads", many(EN, "words", "upos", threads=2), ENGLISH, cores=2),
    "arrow-2": Task("`tag_arrow`, two threads", ours.arrow(ENGLISH, threads=2), cores=2),
    "command-2": Task("the command, two threads", ours.command(ENGLISH, threads=2), cores=2),

    "hmm-upos": Stream("wordclass HMM", _hmm("upos"), WORDS, "UPOS"),
    "rustling-hmm-upos": Stream("rustling HMM", peers.rustling_hmm("UPOS"), WORDS, "UPOS"),
    "hmm-xpos": Stream("wordclass HMM, XPOS", _hmm("xpos"), WORDS, "XPOS"),
    "rustling-hmm-xpos": Stream("rustling HMM, XPOS", peers.rustling_hmm("XPOS"), WORDS, "XPOS"),

    "zh-tokenize": Stream("wordclass `zh`, `tokenize`", each(ZH, "tokenize"), CHINESE, "words"),
    "rjieba-cut": Stream("`rjieba.cut`", peers.each("rjieba", "cut"), CHINESE, "words"),
    "zh-raw": Stream("wordclass `zh`", ZH_RAW, CHINESE, "PKU"),
    "rjieba-tag": Stream("`rjieba.tag`", RJIEBA, CHINESE, "jieba"),
    "zh-treebank": Stream(
        "wordclass, treebank alone", many(trained("zh"), "words", "tags"), CHINESE, "PKU"),
    "zh-dictionary": Stream(
        "`zh` with a dictionary", many(ours.with_dictionary("zh"), "words", "tags"), CHINESE),
    "zh-raw-2": Stream("`zh`, two threads", many(ZH, "words", "tags", threads=2), CHINESE, cores=2),

    "our-nltk": Stream("the NLTK replacement", peers.pos_tag_sents(OUR_NLTK), WORDS, "XPOS"),
    "nltk": Stream("NLTK's `pos_tag_sents`", peers.pos_tag_sents("nltk"), WORDS, "XPOS", 0.1),
    "our-lcut": Stream(
        "the jieba replacement's `lcut`", peers.each(OUR_JIEBA, "lcut"), CHINESE, "words"),
    "jieba-lcut": Stream("`jieba.lcut`", peers.each("jieba", "lcut"), CHINESE, "words", 0.2),
    "our-posseg": Stream(
        "the jieba replacement", peers.each(f"{OUR_JIEBA}.posseg", "lcut"), CHINESE, "jieba"),
    "jieba-posseg": Stream(
        "`jieba.posseg`", peers.each("jieba.posseg", "lcut"), CHINESE, "jieba", 0.05),
    "our-search": Stream("search mode", peers.each(OUR_JIEBA, "lcut_for_search"), CHINESE),
    "jieba-search": Stream(
        "`jieba.lcut_for_search`", peers.each("jieba", "lcut_for_search"), CHINESE, share=0.2),
    "our-cut-all": Stream("`cut_all`", peers.each(OUR_JIEBA, "lcut", cut_all=True), CHINESE),
    "jieba-cut-all": Stream(
        "jieba's `cut_all`", peers.each("jieba", "lcut", cut_all=True), CHINESE, share=0.2),
    "our-add-word": Task("`add_word`", peers.adding_words(OUR_JIEBA), "calls"),
    "jieba-add-word": Task("jieba", peers.adding_words("jieba"), "calls"),
    "our-pool": Task("`Pool.imap`", peers.pool(OUR_JIEBA), cores=2),
    "jieba-pool": Task("jieba, in a function", peers.pool("jieba"), cores=2),
    "our-sentences": Task("`sent_tokenize`", peers.sent_tokenize(OUR_NLTK)),
    "nltk-sentences": Task("NLTK's `sent_tokenize`", peers.sent_tokenize("nltk")),

    "en-unseen": Stream("`en`, out-of-vocabulary", many(EN, "upos"), _unseen(WORDS)),
    "rustling-unseen": Stream("rustling perceptron", RUSTLING, _unseen(WORDS), share=0.2),
    "zh-unseen": Stream("`zh`, out-of-vocabulary", ZH_RAW, _unseen(CHINESE)),
    "rjieba-unseen": Stream("`rjieba.tag`", RJIEBA, _unseen(CHINESE)),
    "en-short": Stream("`wordclass.tag`", each(bundled("auto"), "tag", "words", "tags"),
                       _short(ENGLISH)),
    "rustling-short": Stream(
        "rustling perceptron", peers.rustling_perceptron(batched=False), _short(WORDS)),
    "zh-short": Stream("`zh`, `tag`", each(ZH, "tag", "words", "tags"), _short(CHINESE)),
    "rjieba-short": Stream("`rjieba.tag`", RJIEBA, _short(CHINESE)),
    "big-file": Task("one thread", ours.big_command(threads=1), "bytes", once=True),
    "big-file-2": Task("two threads", ours.big_command(threads=2), "bytes", cores=2, once=True),

    "train": Task("wordclass, both columns", _tagger_training("en")),
    "train-upos": Task("wordclass, UPOS", _tagger_training("en", tags="upos")),
    "train-rustling": Task("rustling perceptron", peers.training_rustling_perceptron),
    "train-hmm": Task("wordclass HMM", _tagger_training("zh", in_memory=True, algorithm="hmm")),
    "train-rustling-hmm": Task("rustling HMM", peers.training_rustling_hmm),
    "train-zh": Task("wordclass, People's Daily", _tagger_training("zh"), once=True),
    "train-ko": Task("wordclass, Korean", ours.training("ko"), once=True),

    "start-python": _start("bare Python", ours.python("-c", "pass")),
    "start-en": _start("`en`", ours.first_sentence("en", EN_SENTENCE)),
    "start-zh": _start("`zh`", ours.first_sentence("zh", ZH_SENTENCE)),
    "start-command": _start("the command", ours.python("-m", "wordclass", "tag", EN_SENTENCE)),
    "en-memory": Stream("`en`", EN_RAW, ENGLISH, lazy=True),
    "zh-memory": Stream("`zh`", ZH_RAW, CHINESE, lazy=True),
    "explain": Task("`explain`", ours.explaining, "calls"),
    "evaluate": Task("`evaluate`", ours.evaluating, "calls"),
}
# fmt: on
