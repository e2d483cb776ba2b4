import pickle
import random
import warnings

import pytest
import spacy
import toys

import wordclass
import wordclass.integrations.spacy  # the entry point does this in an installed copy

TEXT = "The dog  can't swim.\n\nShow me the well-known river!"


def tags(doc):
    return [(token.tag_, token.pos_) for token in doc]


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("wordclass")
    return pipeline


def test_spacys_own_tokens_get_both_tags(nlp):
    doc = nlp(TEXT)
    expected = [(token.tag, token.upos) for token in wordclass.tag(TEXT)]

    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(TEXT)]
    assert tags(token for token in doc if not token.is_space) == expected
    assert set(tags(token for token in doc if token.is_space)) == {("_SP", "SPACE")}
    assert (tags(nlp("")), tags(nlp(" "))) == ([], [("_SP", "SPACE")])


def test_the_pipelines_sentences_are_used_and_kept(nlp):
    words, starts = ["我们", "喜欢", "北京", "dogs", "bark"], [True, False, False, True, False]
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words, sent_starts=starts))

    assert [token.tag_ for token in doc[:4]] == ["r", "v", "ns", "NNS"]
    assert [token.is_sent_start for token in doc] == starts


def test_two_processes_give_the_same_tags(nlp):
    texts = [TEXT, "", "Birds sing."] * 4
    docs = nlp.pipe(texts, n_process=2, batch_size=2)
    assert [tags(doc) for doc in docs] == [tags(nlp(text)) for text in texts]


def test_a_bundled_model_is_saved_by_name(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert not list(tmp_path.rglob("*.wcm"))
    assert tags(spacy.load(tmp_path)(TEXT)) == tags(nlp(TEXT))


def test_a_saved_pipeline_outlives_its_model_and_dictionary(tmp_path):
    files = {"model": tmp_path / "toy.wcm", "dictionary": tmp_path / "words.txt"}
    toys.english().save(files["model"])
    files["dictionary"].write_text("river\tplace\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("wordclass", config={name: str(path) for name, path in files.items()})
    expected, data = tags(nlp(TEXT)), nlp.to_bytes()
    nlp.to_disk(tmp_path / "saved")
    for path in files.values():
        path.unlink()

    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(data)

    assert ("place", "X") in expected
    assert tags(spacy.load(tmp_path / "saved")(TEXT)) == tags(from_bytes(TEXT)) == expected


def test_lemmas_and_features_are_set_on_all_but_white_space(nlp):
    doc = nlp(TEXT)
    found = [(token.lemma_, str(token.morph)) for token in doc if not token.is_space]

    assert found == [(token.lemma, token.feats) for token in wordclass.tag(TEXT)]
    assert [(token.lemma_, str(token.morph)) for token in doc if token.is_space] == [
        (" ", ""),
        ("\n\n", ""),
    ]
    assert doc[1].morph.get("Number") == ["Sing"]


def test_what_the_model_lacks_is_left_as_it_was(nlp):
    doc = nlp(spacy.tokens.Doc(nlp.vocab, ["北京"], lemmas=["old"], morphs=["Case=Nom"]))
    assert (doc[0].lemma_, str(doc[0].morph)) == ("北京", "Case=Nom")


OUR_TOKENIZER = {"nlp": {"tokenizer": {"@tokenizers": "wordclass"}}}


def test_the_tokenizer_gives_our_words_and_keeps_the_text():
    nlp, rng = spacy.blank("zh", config=OUR_TOKENIZER), random.Random(0)
    for _ in range(300):
        text = "".join(rng.choices(["我们", "北京", "can't", "。", " ", " ", "\n", "\u3000"], k=6))
        doc = nlp(text)
        assert doc.text == text
        assert [token.text for token in doc if not token.is_space] == wordclass.tag(text).words
    assert [token.text for token in nlp(" 我 喜欢  北京 ")] == [" ", "我", "喜欢", " ", "北京"]


@pytest.mark.parametrize("text", ["1。房间小。2。早餐差。", "房间小。It is bad. 早餐差。5！"])
def test_a_number_between_chinese_sentences_is_chinese(text):
    nlp = spacy.blank("zh", config=OUR_TOKENIZER)
    nlp.add_pipe("wordclass")
    assert [token.tag_ for token in nlp(text)] == wordclass.tag(text).tags


def test_a_tokenizer_of_single_characters_gives_way_to_ours_with_a_warning(tmp_path):
    (tmp_path / "words.txt").write_text("蓝鲸云盘 nz\n", encoding="utf-8")
    nlp = spacy.blank("zh")
    with pytest.warns(UserWarning, match="taken its place"):
        nlp.add_pipe("wordclass", config={"dictionary": str(tmp_path / "words.txt")})
    nlp.initialize()
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "words.txt").unlink()

    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        for pipeline in (nlp, spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp))):
            found = [(token.text, token.tag_) for token in pipeline("我们喜欢蓝鲸云盘")]
            assert found == [("我们", "r"), ("喜欢", "v"), ("蓝鲸云盘", "nz")]


def test_other_components_keep_their_single_characters():
    nlp = spacy.blank("zh")
    nlp.add_pipe("sentencizer")
    with pytest.warns(UserWarning, match="tags will be wrong"):
        nlp.add_pipe("wordclass")
    assert len(nlp("我们")) == 2
