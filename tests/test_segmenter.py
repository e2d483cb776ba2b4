import random
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordclass.errors import ModelError
from wordclass.language.folding import folding_for
from wordclass.readers.corpus import as_corpus
from wordclass.section import Section
from wordclass.segmenter.model import SegmenterModel
from wordclass.training.segmenter import train_segmenter

CHINESE = [
    "我们 学生 研究生 工程师 他 孩子们 志愿者",
    "今天 已经 也 正在 1998年 2031年 常常",
    "研究 参观 喜欢 看 修理 实事求是 买",
    "生命 图书馆 电脑 书 自行车 公园 历史",
    "。 ！ ？",
]
JAPANESE = [
    "わたし 先生 アメリカ 猫",
    "は が も",
    "図書館 コンピュータ 本 パン",
    "を で",
    "読む たべる",
]
THAI = ["ฉัน แมว นักเรียน", "กำลัง จะ ไม่", "อ่าน กิน ชอบ", "หนังสือ ข้าว น้ำ"]


def sentences_of(grammar, count, seed=0):
    generator = random.Random(seed)
    return [[generator.choice(slot.split()) for slot in grammar] for _ in range(count)]


def corpus_of(sentences):
    return as_corpus([[(word, "x") for word in words] for words in sentences])


def train(sentences, **options):
    corpus = corpus_of(sentences)
    return train_segmenter(corpus, folding_for(corpus), **options)


FOLDING = folding_for(corpus_of(sentences_of(CHINESE, 10)))


@pytest.fixture(scope="module")
def segmenter():
    return train(sentences_of(CHINESE, 300), word_lists=[["博物館", "望远镜"]])


def split(segmenter, text):
    sentences = segmenter.new_tokenizer().split_text(FOLDING.fold(text))
    return [[text[start:end] for start, end in spans] for spans in sentences]


def words(segmenter, text):
    return [word for sentence in split(segmenter, text) for word in sentence]


def flat(sentences):
    return [word for sentence in sentences for word in sentence]


@pytest.mark.parametrize("grammar", [CHINESE, JAPANESE, THAI])
def test_new_sentences_of_a_learnt_language_are_segmented(grammar):
    tokenizer = train(sentences_of(grammar, 300)).new_tokenizer()
    for sentence in sentences_of(grammar, 30, seed=1):
        (spans,) = tokenizer.split_text("".join(sentence))
        assert [end for _, end in spans] == list(accumulate(map(len, sentence)))


def test_a_long_paragraph_is_cut_like_its_sentences(segmenter):
    sentences = sentences_of(CHINESE, 400, seed=2)
    assert split(segmenter, "".join(flat(sentences))) == sentences


def test_traditional_and_full_width_text_is_cut_alike_and_unchanged(segmenter):
    expected = ["學生", "１９９８年", "參觀", "圖書館", "。"]
    assert words(segmenter, "".join(expected)) == expected


def always(boundary):
    """A segmenter that cuts every open gap, or none, so that what remains is the rules' doing."""
    generator = random.Random(0)
    pieces = ["甲", "乙", "7", "2020", "ab", "%", ".", "-", "+", "/", "#"]
    texts = [generator.choices(pieces, k=12) for _ in range(300)]
    return train(
        [flat([piece, "丙"] for piece in text) for text in texts]
        if boundary
        else [["丙".join(text)] for text in texts],
        epochs=2,
    )


@pytest.mark.parametrize(
    "piece",
    [
        *("6.8%", "６．８％", "12,680.5", "3‰", "9:30", "2024-03-09", "010-65550142"),
        *("naïve", "nai\u0308ve", "iPhone15", "5G", "COVID-19", "Node.js", "C++", "C#", "it’s"),
        *("Москва", "https://example.org/a?b=1&c=2", "www.example.cn", "a_b@example.org"),
        *("👩🏽\u200d🔬", "🇨🇳", "❤️", "1️⃣", "葛\U000e0100"),
    ],
)
def test_rules_keep_a_piece_whole(piece, cutter):
    assert words(cutter, f"甲乙{piece}乙甲") == ["甲", "乙", piece, "乙", "甲"]


@pytest.fixture(scope="module")
def cutter():
    return always(True)


@pytest.mark.parametrize(
    "expected",
    [
        ["甲乙", "https://example.org/a", "，", "3丙"],
        ["甲乙", "a@example.org", "乙甲"],
        ["100", "，", "200", "¥", "3,999"],
        ["甲", "😀", "😀", "乙"],
        ["《", "甲乙", "》", "、", "“", "乙", "”"],
        ["甲", "\u200b", "乙", "\0", "甲"],
    ],
)
def test_rules_cut_where_the_model_would_not(expected, joiner):
    assert words(joiner, "".join(expected)) == expected


@pytest.fixture(scope="module")
def joiner():
    return always(False)


def test_white_space_always_separates(joiner):
    assert words(joiner, " 甲乙 18\u300020.5\tno way ") == ["甲乙", "18", "20.5", "no", "way"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["他看书。", "我们看书！", "他也看书？"],
        ["他喜欢：“看书！”", "我们也喜欢。"],
        ["「看书。」", "「好。」"],
        ['他喜欢"看书。"', '"好。"'],
        ["他看书？！", "好。😀", "好"],
        ["他看书!", "我们看书.", "他买3.5本书"],
        ["他看《谁买书？》也看历史。"],
        ["“看书！”，他喜欢。"],
        ["他看书，我们看书；他也看书……他买书"],
    ],
)
def test_sentences_end_at_stops_with_their_closing_marks(segmenter, sentences):
    assert ["".join(each) for each in split(segmenter, "".join(sentences))] == sentences


def test_a_line_end_closes_a_sentence_unless_the_text_is_wrapped(segmenter):
    headlines = "学生参观图书馆\n他买书\n工程师正在修理自行车"
    assert len(split(segmenter, headlines)) == 3
    text = "".join(flat(sentences_of(CHINESE, 20, seed=3)))
    wrapped = "\n".join(text[start : start + 35] for start in range(0, len(text), 35))
    assert len(split(segmenter, wrapped)) == 20


ODD_TEXT = st.lists(
    st.characters() | st.sampled_from([*"\0\ud800 \n。”.1a@\u200d\ufe0f😀ก้", "研究", "http://"])
).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(ODD_TEXT)
def test_only_white_space_is_left_out(segmenter, text):
    found = words(segmenter, text)
    assert "".join(found) == "".join(text.split())
    assert all(found)


@pytest.mark.parametrize("doubt", [0, 1000, 100_000])
def test_explanations_sum_to_the_scores_that_cut_the_text(segmenter, doubt):
    """``explain`` looks each feature up alone, while the tokenizer sums blocks of shared slots."""
    section = segmenter.section
    segmenter = SegmenterModel(Section({**section.settings, "doubt": doubt}, section.arrays))
    pieces = [*" ".join(CHINESE).split(), *"研究生命图书馆犇𠀀，7a"]
    text = "".join(random.Random(doubt).choices(pieces, k=1000))

    gaps = segmenter.explain(text)

    ends = list(accumulate(map(len, words(segmenter, text))))
    assert [gap.offset for gap in gaps if gap.boundary] == ends[:-1]
    scored = [gap for gap in gaps if gap.reason == "scored"]
    assert len(scored) > 1000
    for gap in scored:
        assert sum(feature.weight for feature in gap.features) == gap.score


def test_features_have_plain_names(segmenter):
    gaps = segmenter.explain("他看图书馆。")
    names = {feature.name for gap in gaps for feature in gap.features}

    assert "characters 图|书" in names
    assert any("known one of 3 across" in name for name in names)
    assert gaps[-1].reason == "rule"


def test_the_word_lists_can_be_asked(segmenter):
    asked = ["图书馆", "实事求是", "博物馆", "我们", "图书", "博物", "他", "", "孩子们今天"]
    assert list(filter(segmenter.knows, asked)) == asked[:4]


def test_fine_tuning_learns_new_words_and_boundaries_and_keeps_the_old(segmenter):
    corrected = [["他", "看", "云原生", "书", "。"], ["孩子", "们", "喜欢", "公园", "。"]]
    others = [each for each in sentences_of(CHINESE, 50, seed=4) if "孩子们" not in each]
    assert words(segmenter, "".join(flat(corrected))) != flat(corrected)

    tuned = train(corrected, base=segmenter)

    assert split(tuned, "".join(flat(corrected + others))) == corrected + others
    assert tuned.knows("望远镜")


def test_labelled_text_is_learnt_too():
    labelled = corpus_of([["他", "看", "天文台", "。"]] * 20)
    learnt = train(sentences_of(CHINESE, 50), labelled=[labelled])
    assert learnt.knows("天文台")
    assert words(learnt, "他看天文台。") == ["他", "看", "天文台", "。"]


def test_the_same_seed_gives_the_same_bytes():
    first, second = (train(sentences_of(CHINESE, 50), seed=3).section for _ in range(2))
    assert first.arrays == second.arrays


def test_a_corpus_with_nothing_to_decide_trains():
    assert words(train([["好"], ["。"]]), "好。") == ["好", "。"]


def test_damaged_arrays_give_an_error_or_an_answer(segmenter):
    settings, arrays = segmenter.section.settings, segmenter.section.arrays
    with pytest.raises(ModelError, match="doubt"):
        SegmenterModel(Section({**settings, "doubt": 10**7}, arrays))
    generator = random.Random(0)
    noise = {name: generator.randbytes(len(array)) for name, array in arrays.items()}
    text = "".join(flat(sentences_of(CHINESE, 50)))
    assert "".join(words(SegmenterModel(Section(settings, noise)), text)) == text
