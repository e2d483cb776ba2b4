import pytest
import toys

import wordclass
from wordclass import DataError, UsageError
from wordclass.doc import overrides_in
from wordclass.perceptron.features import FeatureSet
from wordclass.readers.corpus import as_corpus

ALGORITHMS = ["perceptron", "hmm", "unigram"]
ROWS = [
    [("the", "DET", "DT"), ("dog", "NOUN", "NN"), ("is", "AUX", "VBZ"), ("big", "ADJ", "JJ")],
    [("a", "DET", "DT"), ("cat", "NOUN", "NN"), ("runs", "VERB", "VBZ")],
    [("the", "DET", "DT"), ("cat", "NOUN", "NN"), ("sees", "VERB", "VBZ"), ("it", "PRON", "PRP")],
]
SENTENCES = [[(word, xpos) for word, _, xpos in row] for row in ROWS]


def conllu(path, rows):
    path.write_text(
        "".join(
            "".join(
                f"{number}\t{word}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t_\n"
                for number, (word, upos, xpos) in enumerate(row, 1)
            )
            + "\n"
            for row in rows
        ),
        encoding="utf-8",
    )
    return path


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("tags", "expected_tags", "expected_upos"),
    [
        ("both", ["DT", "NN", "VBZ"], ["DET", "NOUN", "AUX"]),
        ("upos", ["DET", "NOUN", "AUX"], ["DET", "NOUN", "AUX"]),
        ("xpos", ["DT", "NN", "VBZ"], ["DET", "NOUN", "VERB"]),
    ],
)
def test_the_chosen_columns_are_learnt(tmp_path, algorithm, tags, expected_tags, expected_upos):
    tagger = wordclass.train(conllu(tmp_path / "a.conllu", ROWS), algorithm, tags=tags)

    doc = tagger.tag_words(["the", "dog", "is"])

    assert (doc.tags, doc.upos) == (expected_tags, expected_upos)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_underscore_is_a_missing_label_and_never_a_tag(tmp_path, algorithm):
    gappy = [("a", "_", "DT"), ("dog", "NOUN", "_"), ("sees", "_", "_")]

    tagger = wordclass.train(conllu(tmp_path / "a.conllu", [*ROWS, gappy]), algorithm)

    assert {label.tag for label in tagger._engine.models[0].tagger.labels} == {
        "DT",
        "NN",
        "VBZ",
        "JJ",
        "PRP",
    }
    assert tagger.tag_words(["a", "dog", "sees"]).upos == ["DET", "NOUN", "VERB"]


def test_an_unknown_tag_set_has_x_for_its_universal_tags():
    doc = wordclass.train([[("ba", "first"), ("bo", "second")]]).tag_words(["ba", "bo"])

    assert (doc.tags, doc.upos) == (["first", "second"], ["X", "X"])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_same_corpus_gives_the_same_bytes_wherever_it_lies(tmp_path, algorithm):
    models = []
    for folder in (tmp_path / "one", tmp_path / "two"):
        folder.mkdir()
        wordclass.train(conllu(folder / "a.conllu", ROWS * 20), algorithm).save(folder / "m.wcm")
        models.append((folder / "m.wcm").read_bytes())

    assert models[0] == models[1]


def test_another_seed_gives_other_weights():
    first, second = (wordclass.train(SENTENCES, seed=seed)._engine.models[0] for seed in (1, 2))

    assert first.tagger.section.arrays != second.tagger.section.arrays


def test_the_best_epoch_on_dev_is_kept():
    # The dev set agrees with the corpus's commoner tag, which later epochs unlearn.
    corpus = [[(f"w{number}", "A" if number % 4 else "B")] for number in range(200)]
    dev = [[(f"w{number}", "A")] for number in range(0, 200, 4)]
    heard = []

    tagger = wordclass.train(corpus, dev=dev, epochs=6, on_epoch=lambda *epoch: heard.append(epoch))

    curve = tagger._engine.models[0].card["learning_curve"]
    assert heard == list(enumerate(curve, 1))
    assert wordclass.evaluate(tagger, dev).to_dict()["accuracy"] == max(curve) > curve[-1]


def test_model_labelled_text_adds_words_but_the_treebank_outweighs_it():
    labelled = [[("the", "DT"), ("dog", "JJ")], [("the", "DT"), ("grey", "JJ")]]

    tagger = wordclass.train([[("the", "DT"), ("dog", "NN")], *SENTENCES], labelled=labelled)

    assert tagger.tag_words(["the", "grey"]).tags == ["DT", "JJ"]
    assert tagger.tag_words(["the", "dog"]).tags == ["DT", "NN"]
    assert [data["model_labelled"] for data in tagger._engine.models[0].card["training_data"]] == [
        0,
        1,
    ]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return wordclass.train(conllu(tmp_path_factory.mktemp("base") / "a.conllu", ROWS * 300))


def test_fine_tuning_learns_new_tags_and_words_and_keeps_the_old(base):
    corrections = [
        [("Acme", "BRAND"), ("runs", "VBZ")],
        [("a", "DT"), ("big", "JJ"), ("pup", "NN")],
    ]

    tuned = wordclass.train(corrections, base=base)

    for sentence in corrections + SENTENCES:
        assert tuned.tag_words([word for word, _ in sentence]).tags == [tag for _, tag in sentence]


@pytest.mark.parametrize(
    "corrected", ["We/PRP sell/VBP food/PRODUCT", "People/NNS people/VBP it/PRP"]
)
def test_one_corrected_sentence_overturns_a_frequent_word(corrected):
    words, tags = zip(*(token.split("/") for token in corrected.split()), strict=True)

    tuned = wordclass.train([list(zip(words, tags, strict=True))], base="en")

    assert tuned.tag_words(words).tags == list(tags)
    assert tuned.tag("The dog barks at the people.").tags == [
        "DT",
        "NN",
        "VBZ",
        "IN",
        "DT",
        "NNS",
        ".",
    ]


@pytest.mark.parametrize(
    ("base", "corrected", "elsewhere"),
    [
        ("en", "Take/VB two/CD ibuprofen/NEW tablets/NNS", "He stopped ibuprofen last week ."),
        ("zh", "我们/r 使用/v 蓝鲸云盘/NEW 保存/v 文件/n", "蓝鲸云盘 很 好用"),
    ],
)
def test_a_correction_carries_over_to_other_sentences(base, corrected, elsewhere):
    pairs = [tuple(token.split("/")) for token in corrected.split()]

    tuned = wordclass.train([pairs], base=base, segmenter="none")

    doc = tuned.tag_words(elsewhere.split())
    assert [token.text for token in doc if token.tag == "NEW"] == [pairs[2][0]]


def test_fine_tuning_on_upos_ignores_another_tag_sets_xpos(base, tmp_path):
    rows = [[("a", "DET", "D"), ("runs", "NOUN", "N"), ("is", "AUX", "V")]] * 2

    doc = wordclass.train(conllu(tmp_path / "a.conllu", rows), base=base).tag_words(["a", "runs"])

    assert (doc.tags, doc.upos) == (["DT", "NN"], ["DET", "NOUN"])


def test_fine_tuning_trusts_a_corrected_tag_over_the_upos_beside_it(base, tmp_path):
    rows = [[("a", "DET", "DT"), ("big", "ADJ", "NN")]]

    doc = wordclass.train(conllu(tmp_path / "a.conllu", rows), base=base).tag_words(["a", "big"])

    assert (doc.tags, doc.upos) == (["DT", "NN"], ["DET", "NOUN"])


def test_a_corpus_without_spaces_gets_a_segmenter_unless_it_is_declined():
    corpus = [[("我们", "r"), ("喜欢", "v"), ("音乐", "n")], [("音乐", "n"), ("好", "a")]] * 5

    assert wordclass.train(corpus).tokenize("我们喜欢音乐") == ["我们", "喜欢", "音乐"]
    assert (
        "segmenter" not in wordclass.train(corpus, segmenter="none")._engine.models[0].contents()[1]
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "crf"}, "algorithm must be one of"),
        ({"order": 2}, "order is an option of the hmm"),
        ({"algorithm": "hmm", "epochs": 2}, "epochs is an option of the perceptron"),
        ({"algorithm": "hmm", "order": 4}, "order must be one of 3, 2"),
        ({"epochs": 0}, "epochs must be a whole number from 1"),
        ({"base": "auto"}, "choose en or zh"),
        ({"base": "en", "features": "basic"}, "keeps its own"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(options, message):
    with pytest.raises(UsageError, match=message):
        wordclass.train(SENTENCES, **options)


def test_an_hmm_cannot_be_a_base():
    with pytest.raises(UsageError, match="only a perceptron"):
        wordclass.train(SENTENCES, base=wordclass.train(SENTENCES, "hmm"))


def test_an_empty_column_is_refused_by_name():
    with pytest.raises(DataError, match="no tags in its UPOS column"):
        wordclass.train(SENTENCES, tags="upos")


def test_a_model_with_a_feature_set_of_its_own_loads_again(tmp_path):
    own = FeatureSet(templates=("lower+0", "label-1"), tiebreakers=())
    wordclass.train([[("dogs", "NNS"), ("bark", "VBP")]], features=own).save(tmp_path / "own.wcm")

    loaded = wordclass.load(tmp_path / "own.wcm")

    assert loaded._engine.models[0].tagger.features == own
    assert loaded.tag_words(["dogs", "bark"]).tags == ["NNS", "VBP"]


GREEK = [[("the", "DT"), ("α", "SYM"), ("runs", "VBZ")]] * 20
# So many other words that one Greek letter is a stray.
LATIN = [[(f"w{i}x{j}", "NN") for j in range(10)] for i in range(600)] + [[("+", "SYM")]]


@pytest.mark.parametrize(
    ("corpus", "options"),
    [
        *[(LATIN + GREEK, {"algorithm": algorithm}) for algorithm in ALGORITHMS],
        (LATIN + GREEK, {"base": "en", "epochs": 2}),
        (LATIN + SENTENCES, {"labelled": GREEK}),
    ],
)
def test_a_learnt_word_keeps_its_tag_in_a_script_that_is_otherwise_unseen(
    corpus, options, tmp_path
):
    wordclass.train(corpus, **options).save(tmp_path / "m.wcm")
    tagger = wordclass.load(tmp_path / "m.wcm")

    doc = tagger.tag("the α runs λόγος")

    assert (doc.tags[1], doc.tags[3]) == ("SYM", "X")
    assert overrides_in(doc) == [None, None, None, "script"]
    explained = tagger.explain(doc.text).to_dict()["tokens"]
    assert [token["tag"] for token in explained] == doc.tags
    assert [token["reason"] == "script" for token in explained] == [False, False, False, True]


@pytest.mark.parametrize("algorithm", ["hmm", "unigram"])
def test_a_counting_model_learns_a_segmenter_when_it_is_asked_to(algorithm, tmp_path):
    corpus = toys.sentences(toys.CHINESE) * 20
    wordclass.train(corpus, algorithm, segmenter="auto").save(tmp_path / "m.wcm")

    doc = wordclass.load(tmp_path / "m.wcm").tag("我們喜歡精美的禮物。")

    assert str(doc) == "我們/r 喜歡/v 精美/a 的/u 禮物/n 。/w"
    header, sections = wordclass.train(corpus, algorithm)._engine.models[0].contents()
    assert (header["settings"]["segmenter"], set(sections)) == ("none", {"tagger", "sentences"})


def test_sentence_ends_are_learnt_for_an_hmm_and_for_a_base_that_lacks_them():
    corpus = toys.sentences(toys.ENGLISH) * 50
    base = wordclass.train(corpus, segmenter="none")

    taggers = [
        wordclass.train(corpus, "hmm", segmenter="auto"),
        wordclass.train(corpus, base=base, epochs=1),
        wordclass.train(corpus, "hmm"),
        wordclass.train(corpus, base=base, epochs=1, segmenter="none"),
    ]

    learnt = [bool(tagger._engine.models[0].tokenizer.section.arrays) for tagger in taggers]
    assert learnt == [True, True, False, False]


@pytest.mark.parametrize("algorithm", ["hmm", "unigram"])
@pytest.mark.parametrize("tags", ["both", "upos", "xpos"])
def test_a_counting_model_is_scored_on_dev(algorithm, tags, tmp_path):
    rows = [[("the", "DET", "DT"), ("cat", "ADJ", "JJ"), ("runs", "VERB", "VBZ"), ("it", "_", "_")]]
    corpus, dev = conllu(tmp_path / "a.conllu", ROWS * 5), conllu(tmp_path / "dev.conllu", rows)
    heard = []

    tagger = wordclass.train(
        corpus, algorithm, tags=tags, dev=dev, on_epoch=lambda *epoch: heard.append(epoch)
    )

    assert heard == [(1, 2 / 3)]
    assert tagger._engine.models[0].card["learning_curve"] == [
        wordclass.evaluate(tagger, dev).accuracy
    ]


@pytest.fixture
def no_learning(monkeypatch):
    for name in ("train_perceptron", "train_hmm", "train_unigram"):
        monkeypatch.setattr(f"wordclass.training.train.{name}", lambda *_: pytest.fail("trained"))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_missing_dev_file_is_refused_before_training(algorithm, tmp_path, no_learning):
    with pytest.raises(DataError, match=r"missing\.txt"):
        wordclass.train(SENTENCES, algorithm, dev=tmp_path / "missing.txt")


@pytest.mark.parametrize("option", ["dev", "labelled"])
@pytest.mark.parametrize("tag", ["NOUN", "noun-like"])
def test_a_second_corpus_in_another_tag_set_is_refused(option, tag, no_learning):
    with pytest.raises(DataError, match="none of the tags being learnt"):
        wordclass.train(SENTENCES, **{option: [[("dog", tag)]]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"templates": ("lower-1 lower+0",)}, "'lower-1 lower.0' reads more than a word"),
        ({"templates": ("colour+0",)}, "reads 'colour', but may read label, lower"),
        ({"templates": ("lower",)}, "'lower' needs an offset"),
        ({"templates": ("lower+9",)}, "too far"),
        ({"templates": "lower+0"}, "a list of templates"),
        ({"templates": (3,)}, "not valid"),
        ({"tiebreakers": ("suffix5+0 lower+1",)}, "reads 'suffix5'"),
        ({"dropout": 1}, "dropout"),
        ({"guesses": 0}, "guesses"),
        ({"margin": 0.5}, "integer"),
    ],
)
def test_bad_features_are_refused_before_training(change, message, no_learning):
    with pytest.raises(UsageError, match=message):
        wordclass.train(SENTENCES, features=FeatureSet(("lower+0",), ())._replace(**change))


def test_an_encoding_without_a_file_is_refused():
    with pytest.raises(UsageError, match="encoding is for files"):
        wordclass.train(SENTENCES, encoding="gb18030")


def test_compounds_are_merged_in_a_corpus_that_was_read_already(tmp_path):
    path = tmp_path / "pd.txt"
    path.write_text("[中央/n 电台/n]nt 播出/v 新闻/n\n", encoding="utf-8")

    direct, read = (
        wordclass.train(source, "unigram", compounds="merge") for source in (path, as_corpus(path))
    )

    assert read.tag_words(["中央电台"]).tags == ["nt"]
    assert read._engine.models[0].card == direct._engine.models[0].card
