"""What each accuracy figure in the manual measures. The figures themselves stand only there."""

from functools import cache

import wordclass
from benchmarks import cases, dictionary, layout, search
from benchmarks.accuracy import (
    ALGORITHMS,
    CASINGS,
    MORPHOLOGY,
    RAW,
    SPELLINGS,
    UD25,
    WITH_LEMMAS,
    Scores,
)
from benchmarks.cache import HELD_OUT_WORDS, Cache
from benchmarks.jobs import JOBS, by_table
from benchmarks.manual import Measure, Sentence, Table
from benchmarks.report import speed_header
from benchmarks.runs import RUNS
from benchmarks.scoring import score
from recipes.organisation_scores import peoples_daily, precision_recall_f1
from wordclass.integrations import jieba

PEER = None
PEER_RUNS = ("rustling", "fastnltk", "crfsuite", "rjieba", "jieba", "nltk", "simplemma", "spacy")
TRAINED_RUNS = {"en-treebank", "en-raw-treebank", "zh-treebank", "hmm-upos", "hmm-xpos"}
TOPICS = ["text", "chinese", "tags", "lemmas"]


class Measurements(Scores):
    """Models are trained into the empty folder ``scratch``, so none is left from older code."""

    def __init__(self, data, cases_path, scratch):
        super().__init__(data, "test")
        self._cache = Cache(data, scratch, HELD_OUT_WORDS, "test")
        self.cases = cases.percent_passed(cases.read_cases(cases_path))
        for name in ("recall", "run", "organisations", "dictionary"):
            setattr(self, name, cache(getattr(self, name)))

    def run(self, name):
        run = RUNS[name]
        return 100 * score(run.open(self._cache), self._cache, run.text, run.scored)

    def organisations(self, joined):
        tagger = jieba.Tokenizer().tagger() if joined else wordclass.load("zh")
        return precision_recall_f1(tagger, peoples_daily(self.data, "test"))

    def recall(self, text):
        return search.measure(search.documents_of(self._cache, text))

    def dictionary(self):
        return dictionary.measure(self.data, "test", "zh")


def _run(name):
    if name.startswith(PEER_RUNS):
        return PEER
    title = f"{RUNS[name].title}: {RUNS[name].scored}"
    return Measure(title, lambda m: m.run(name), slow=name in TRAINED_RUNS)


def _speed_table(table, jobs):
    rows = {
        f"{job.title} | {RUNS[job.rival].title}": [
            _run(name) for name in (job.run, job.rival) if RUNS[name].scored
        ]
        for job in jobs
        if job.rival
    }
    return Table("docs/benchmarks.md", " | ".join(speed_header(table)), rows, named_by=(0, 2))


def _bundled(model, folder, *keys):
    return [
        Measure(f"`{model}` on {folder}: {key}", lambda m, key=key: m.bundled(model, folder, key))
        for key in keys
    ]


def _trained(folder, key):
    def measure(name):
        title = f"{name} trained on {folder}: {key}"
        return Measure(title, lambda m: m.trained(name, folder, key), slow=True)

    return [*map(measure, ALGORITHMS), PEER]


def _ud25(treebank, keys):
    return [
        Measure(
            f"trained on {treebank}: {key}", lambda m, key=key: m.ud25(treebank, key), slow=True
        )
        for key in keys
    ]


def _beside_peer(measures):
    return [each for measure in measures for each in (measure, PEER)]


def _recased(casing):
    return _loss(f"`en`: UPOS lost in {casing}", lambda m: m.lost("en", "upos_accuracy", casing))


def _most_lost_by_spelling(m):
    return max(m.lost("zh", key, each) for key in ("f1.words", "f1.tag") for each in SPELLINGS)


def _gained(tuning, on):
    return Measure(f"fine-tuned on {tuning}: gain on {on}", lambda m: m.gained(tuning, on))


def _corrected(is_whole):
    title = f"20 corrections {'in a file' if is_whole else 'alone'}: loss on EWT"
    return _loss(title, lambda m: m.corrected(is_whole)["UPOS lost on EWT"])


def _pruned(model):
    return [
        Measure(f"`{model}` with 1/{n} of its weights", lambda m, n=n: m.pruned(model, n, "dev"))
        for n in (1, 2, 8)
    ]


def _organisations(title, joined):
    return [
        Measure(f"`nt` by {title}: {name}", lambda m, i=i: 100 * m.organisations(joined)[i])
        for i, name in enumerate(["precision", "recall", "F1"])
    ]


def _recall(text):
    return [
        PEER,
        Measure(f"search in {text}: recall", lambda m: m.recall(text).ours),
        _loss(f"search in {text}: queries much worse", lambda m: m.recall(text).much_worse),
    ]


def _cases(topic):
    return [Measure(f"cases passed: {topic}", lambda m: m.cases.get(topic, 0))]


def _loss(title, take):
    return Measure(title, take, lower_is_better=True)


_RAW = ("f1.words", "f1.sentences", "f1.upos")
_KERNEL_COSTS = "Cycles | Instructions | L1 misses | L2 misses | Mispredicted branches"

# fmt: off
TABLES = [
    Table(
        "README.md",
        "Model and job | Accuracy | Words a second, one core | The fastest peer of its kind",
        {
            "`en`, pre-tokenized": [_run("en-words"), PEER],
            "`en`, raw text": [_run("en-raw")],
            "`zh`, words": [_run("zh-tokenize")],
            "`zh`, words and tags": [_run("zh-raw")],
            "An HMM trained on EWT's UPOS alone": [_run("hmm-upos"), PEER],
        },
    ),
    Table(
        "docs/models.md",
        "Model | Corpus | Pre-tokenized: UPOS | own tags | Raw text: words | sentences | UPOS "
        "| own tags",
        {
            "`en` | EWT": _bundled("en", "en_ewt", "upos_accuracy", "tag_accuracy", *_RAW),
            "`en` | GUM": _bundled("en", "en_gum", "upos_accuracy", *_RAW),
            "`en` | Tweebank": _bundled("en", "en_tweebank", "upos_accuracy"),
            "`zh` | People's Daily":
                _bundled("zh", "zh_pd98", "tag_accuracy", "f1.words", "f1.tag"),
            "`zh` | GSDSimp": _bundled("zh", "zh_gsdsimp", "upos_accuracy"),
            "`zh-ud` | GSDSimp": _bundled("zh-ud", "zh_gsdsimp", "f1.words", "f1.upos"),
        },
        named_by=(0, 1),
    ),
    Table("docs/models.md", "Check | Result", {
        "EWT UPOS lost in lower case, capitals, Title Case": list(map(_recased, CASINGS)),
        "People's Daily F1 lost in Traditional characters, or with half-width digits":
            [_loss("`zh`: the most F1 lost in other characters", _most_lost_by_spelling)],
        "Expected calibration error of `confidence` on EWT": [_loss(
            "`en`: calibration error",
            lambda m: m.bundled("en", "en_ewt", "calibration.error") / 100)],
        "EWT errors that lie in the least confident tenth of the words":
            _bundled("en", "en_ewt", "calibration.errors_in_least_confident_tenth"),
        "`en` [fine-tuned](training.md#fine-tuning) on 100 GUM sentences: UPOS lost on EWT":
            [_loss("fine-tuned on GUM: loss on EWT", lambda m: -m.gained("GUM", "en_ewt"))],
        "`en` fine-tuned on 300 tweets: UPOS gained on the other tweets":
            [_gained("tweets", "rest")],
        "`en` after 20 corrections in GUM, in the whole file or alone: UPOS lost on EWT":
            [_corrected(True), _corrected(False)],
        "`en` after a sentence that contradicts a frequent word: the most UPOS lost on EWT":
            [_loss("contradicted: loss on EWT", lambda m: m.contradicted())],
        "`zh` fine-tuned on 100 lines: words F1 gained on them, and on the rest of `dev`":
            [_gained("People's Daily", "them"), _gained("People's Daily", "rest")],
    }),
    Table("docs/models.md", "Topic | What it tries | Cases | Passed",
          {f"`{topic}`": _cases(topic) for topic in TOPICS}),
    Table("docs/models.md", "Model | As bundled | Half of the weights | An eighth", {
        "`en`, 2.3 million weights": _pruned("en"),
        "`zh`, 1 million": _pruned("zh"),
        "`zh-ud`, 1 million": _pruned("zh-ud"),
    }),
    Table("docs/text.md", " | ".join(layout.HEADER), {
        name: [Measure(f"layout: {name}", lambda m, name=name: layout.measure(m.data, name))]
        for name in layout.LAYOUTS
    }),
    Table("docs/switching.md", "Precision | Recall | F1", {
        "`zh` alone": _organisations("`zh`", joined=False),
        "The replacement": _organisations("the jieba replacement", joined=True),
    }),
    Table("docs/search.md", " | ".join(search.HEADER),
          {**{text: _recall(text) for text in search.TEXTS}, "Reviews": [None] * 3}),
    Table("docs/lemmas.md", "Model and corpus | Lemmas | UDPipe 1 | Features | UDPipe 1", {
        "`en` on EWT": _beside_peer(_bundled("en", "en_ewt", *MORPHOLOGY.values())),
        "`en` on GUM `dev`": _bundled("en", "en_gum", *MORPHOLOGY.values()),
        **{title: _beside_peer(_ud25(treebank, MORPHOLOGY.values()))
           for title, treebank in WITH_LEMMAS.items()},
    }),
    Table("docs/languages.md", "Treebank | Words | Sentences | UPOS | Lemmas | Features", {
        title: _beside_peer(
            _ud25(treebank, [f"f1.{key}" for key in RAW] if title in WITH_LEMMAS else _RAW)
        )
        for title, treebank in UD25.items()
    }),
    *(_speed_table(table, jobs) for table, jobs in by_table(JOBS).items()),
    Table(
        "docs/benchmarks.md",
        "Perceptron | with `basic` features | HMM | Textbook HMM | Unigram | python-crfsuite",
        {
            "English (EWT), UPOS": _trained("en_ewt", "upos_accuracy"),
            "English (EWT), XPOS": _trained("en_ewt", "tag_accuracy"),
            "Chinese (People's Daily)": _trained("zh_pd98", "tag_accuracy"),
            "Vietnamese (VTB), UPOS": _trained("vi_vtb", "upos_accuracy"),
            "Czech (CLTT), UPOS": _trained("cs_cltt", "upos_accuracy"),
            "Turkish (IMST), UPOS": _trained("tr_imst", "upos_accuracy"),
        },
    ),

    # It needs a downloaded teacher, whose arithmetic differs from one machine to the next.
    Table("docs/distillation.md", "Model | Accuracy"),
    # These figures are not accuracies.
    Table("docs/distillation.md", "Option | Default | Meaning"),
    Table("docs/benchmarks.md", "Change | Effect on `en`"),
    Table("docs/evaluation.md", "Key | Meaning"),
    Table("docs/markup.md",
          "Source | `tag` | Command | Command, to VRT | `tag_many` | `tag_arrow`"),
    Table("docs/methods.md", "发行 as | Emission | Transition from `n` | Best whole path"),
    *(Table("docs/benchmarks.md", f"{RUNS[name].title} | {_KERNEL_COSTS}")
      for name in ("en-raw", "hmm-upos", "zh-raw")),
]

SENTENCES = [
    Sentence(
        "docs/languages.md",
        "finds {}% of the sentence ends, and {}% of those that it gives are right. The scorer "
        "wants both ends of a sentence to be right, which gives an F1 of {}.",
        [
            Measure(f"Thai ends: {name}", lambda m, i=i: m.thai_sentence_ends()[i], slow=True)
            for i, name in enumerate(["recall", "precision", "F1"])
        ],
    ),
    Sentence(
        "docs/models.md",
        "{}% are kept whole. Of the matches that are accepted, {}% cut through a word of the "
        "corpus. With `force=True` every match is accepted, and {}% do",
        [
            Measure("THUOCL: real matches kept", lambda m: 100 * m.dictionary().kept),
            _loss("THUOCL: matches that cut", lambda m: 100 * m.dictionary().cutting),
            _loss("THUOCL: forced ones that cut", lambda m: 100 * m.dictionary().forced_cutting),
        ],
    ),
]
# fmt: on
