import inspect
import io
import multiprocessing
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.reduction import ForkingPickler

import jieba as real
import jieba.analyse as real_analyse
import jieba.posseg as real_posseg
import pyarrow as pa
import pytest

import wordclass
from wordclass.dictionary.index import word_set
from wordclass.integrations import jieba
from wordclass.integrations.jieba import Tokenizer, analyse, posseg
from wordclass.integrations.jieba.compat import JiebaCompat
from wordclass.integrations.jieba.posseg import POSTokenizer, pair
from wordclass.interfaces import Label

NEWS = "昨天，上海市人民政府和中国国际贸易促进委员会举行了会议。"


@pytest.fixture(params=["zh", "zh-ud"])
def tokenizer(request):
    return Tokenizer(model=request.param)


def flags(tokenizer, text):
    return dict(POSTokenizer(tokenizer).lcut(text))


def tuples(pairs):
    return [tuple(each) for each in pairs]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        *(
            (getattr(jieba, name), getattr(real, name))
            for name in ("cut", "cut_for_search", "tokenize", "add_word", "del_word")
        ),
        (jieba.suggest_freq, real.suggest_freq),
        (jieba.load_userdict, real.load_userdict),
        (posseg.cut, real_posseg.cut),
        (posseg.lcut, real_posseg.lcut),
        (analyse.extract_tags, real_analyse.extract_tags),
        (analyse.textrank, real_analyse.textrank),
        (analyse.set_idf_path, real_analyse.set_idf_path),
    ],
)
def test_signatures_are_jiebas(ours, theirs):
    def parameters(function):
        return [(p.name, p.default) for p in inspect.signature(function).parameters.values()]

    assert parameters(ours) == parameters(theirs)


def test_plain_text_gets_jiebas_words_and_flags():
    text = " 我的朋友买了 100 本书，  他喜欢Python。\r\n\t她笑着说：“好！”\n"
    theirs = real_posseg.lcut(text)

    assert jieba.lcut(text) == list(jieba.cut(text)) == [each.word for each in posseg.cut(text)]
    shared = {"我", "的", "了", "着", " ", "\r\n", "\t", "100", "Python", "，", "“", "朋友"}
    assert [p for p in tuples(posseg.lcut(text)) if p[0] in shared] == [
        p for p in tuples(theirs) if p[0] in shared
    ]


def test_words_concatenate_to_any_text_with_or_without_flags(tokenizer):
    pieces = [*"中将 \r\n\u3000\0\ud800é1。", "北京", "大学", "公司", "人民", "政府", "a b", "👍🏽"]
    tokenizer.add_word("a b")
    tokenizer.del_word("北京大学")
    tokenizer.suggest_freq(("人", "民"), True)
    rng = random.Random(0)
    for _ in range(1000):
        text = "".join(rng.choices(pieces, k=rng.randrange(14)))
        words = tokenizer.lcut(text)
        assert "".join(words) == text and "" not in words
        assert [word for word, _ in POSTokenizer(tokenizer).cut(text)] == words
        assert all(text[a:b] == word for word, a, b in tokenizer.tokenize(text, mode="search"))
        assert all(word in text for word in tokenizer.cut(text, cut_all=True))


def test_bytes_are_utf8_or_gbk():
    assert jieba.lcut(NEWS.encode()) == jieba.lcut(NEWS.encode("gbk")) == jieba.lcut(NEWS)
    with pytest.raises(ValueError, match="bytes"):
        list(jieba.tokenize(NEWS.encode()))
    with pytest.raises(TypeError, match="NoneType"):
        jieba.lcut(None)


def test_flags_follow_spelling_on_either_model(tokenizer):
    found = flags(tokenizer, "我的café用了5%的iPhone15……👍，网址是https://example.org/a")
    expected = {"我": "r", "的": "uj", "了": "ul", "café": "eng", "iPhone15": "eng", "5%": "m"}
    expected |= {"👍": "x", "，": "x", "https://example.org/a": "eng"}
    assert {word: found.get(word) for word in expected} == expected


def test_organisations_are_joined():
    names = [word for word, flag in posseg.cut(NEWS) if flag == "nt"]
    assert names == ["上海市人民政府", "中国国际贸易促进委员会"]
    assert "公司" in jieba.lcut("他开了一家公司。")


def test_an_entry_is_never_swallowed_by_a_name_and_a_deleted_name_is_not_joined():
    tokenizer = Tokenizer()
    tokenizer.add_word("上海市")
    tokenizer.del_word("中国国际贸易促进委员会")

    words = tokenizer.lcut(NEWS)

    assert "上海市" in words
    assert {"贸易", "委员会"} <= set(words)


def test_entries_keep_their_flags_and_new_words_are_x(tokenizer):
    text = "我们用蓝鲸云盘和machine learning保存α/β·γ文件"
    assert tokenizer.add_word("蓝鲸云盘") is None
    tokenizer.add_word("machine learning", 3, "nz")
    tokenizer.add_word("α/β·γ".encode(), tag="Brand")
    tokenizer.add_word("machine learning")
    tokenizer.add_word("文件")

    found = flags(tokenizer, text)

    expected = {"蓝鲸云盘": "x", "machine learning": "nz", "α/β·γ": "Brand", "文件": "n"}
    assert {word: found.get(word) for word in expected} == expected
    assert "machine learning" not in jieba.lcut(text)


def test_the_last_change_to_a_word_counts(tokenizer):
    for change, is_whole in [
        (lambda: tokenizer.del_word("朋友"), False),
        (lambda: tokenizer.add_word("朋友"), True),
        (lambda: tokenizer.add_word("朋友", 0), False),
        (lambda: tokenizer.suggest_freq("朋友", tune=True), True),
        (lambda: tokenizer.suggest_freq(("朋", "友")), True),
        (lambda: tokenizer.suggest_freq(("朋", "友"), tune=True), False),
        (lambda: tokenizer.add_word("朋友", tokenizer.suggest_freq("朋友")), True),
        (lambda: tokenizer.add_word("朋友", tokenizer.suggest_freq(("朋", "友"))), False),
    ]:
        change()
        assert ("朋友" in tokenizer.lcut("他是我的朋友")) == is_whole


@pytest.mark.parametrize("pieces", [("实", "事求是"), ("实事", "求是"), ("实", "事求", "是")])
def test_a_tuple_says_where_to_split(pieces):
    tokenizer = Tokenizer()
    tokenizer.suggest_freq(pieces, True)
    assert tokenizer.lcut("要实事求是。") == ["要", *pieces, "。"]


def test_a_bad_entry_is_refused_at_once_and_spoils_nothing():
    tokenizer = Tokenizer()
    tokenizer.add_word(" ")
    with pytest.raises(wordclass.DataError):
        tokenizer.add_word("长" * 300)
    assert tokenizer.lcut("我们 好") == ["我们", " ", "好"]


@pytest.mark.parametrize("opener", [str, lambda path: path, "text", "binary"])
def test_a_dictionary_loads_from_a_path_or_an_open_file(tmp_path, opener):
    contents = "\ufeff蓝鲸云盘 5 nz\r\n\r\n很好用\ti\r\n"
    path = tmp_path / "words.txt"
    path.write_bytes(contents.encode())
    files = {"text": io.StringIO(contents), "binary": io.BytesIO(contents.encode())}
    tokenizer = Tokenizer()

    tokenizer.load_userdict(files.get(opener) or opener(path))

    assert flags(tokenizer, "蓝鲸云盘很好用") == {"蓝鲸云盘": "nz", "很好用": "i"}


def test_set_dictionary_replaces_the_entries_and_set_model_keeps_them(tmp_path):
    (tmp_path / "words.txt").write_text("我的书 3 nz\n", encoding="utf-8")
    tokenizer = Tokenizer()
    tokenizer.add_word("他的笔")
    tokenizer.set_dictionary(tmp_path / "words.txt")
    tokenizer.set_model("zh-ud")

    assert tokenizer.tagger()._engine.name == "zh-ud"
    assert tokenizer.lcut("他的笔和我的书") == ["他", "的", "笔", "和", "我的书"]


def test_pairs_behave_as_jiebas_do():
    for make in (pair, real_posseg.pair):
        one = make("书", "n")
        assert (str(one), repr(one), tuple(one)) == ("书/n", "pair('书', 'n')", ("书", "n"))
        assert one == pickle.loads(pickle.dumps(one)) != ("书", "n")
        assert len({one, make("书", "n"), make("书", "v")}) == 2
        assert sorted([make("b", "a"), make("a", "b")]) == [make("a", "b"), make("b", "a")]
        with pytest.raises(TypeError):
            one[0]


def test_the_tagger_is_a_snapshot_that_pickles(tokenizer):
    text = f"蓝鲸云盘的朋友 {NEWS}"
    tokenizer.add_word("蓝鲸云盘", tag="nz")
    tokenizer.suggest_freq(("朋", "友"), True)
    expected = [each for each in tuples(POSTokenizer(tokenizer).cut(text)) if each[0] != " "]
    tagger, copy = pickle.loads(pickle.dumps((tokenizer.tagger(), tokenizer)))
    tokenizer.del_word("蓝鲸云盘")

    tokens = tagger.tag_arrow(pa.array([text])).to_pylist()[0]

    assert [(token["text"], token["tag"]) for token in tokens] == expected
    assert copy.tagger().tag(text) == tagger.tag(text)


@pytest.mark.parametrize("options", [{}, {"allowPOS": ("n", "v")}, {"topK": 2}])
def test_keyword_weights_equal_jiebas_on_the_same_words_and_table(tmp_path, options):
    text = "熊猫喜欢竹子，熊猫也喜欢苹果，the 老虎不喜欢苹果。"
    path = tmp_path / "idf.txt"
    path.write_text("熊猫 9.5\n喜欢 1.25\n苹果 4\n", encoding="utf-8")
    extractor = analyse.TFIDF()
    extractor.set_idf_path(path)

    theirs = real_analyse.TFIDF(str(path))
    theirs.tokenizer, theirs.postokenizer = jieba.dt, posseg.dt

    expected = theirs.extract_tags(text, withWeight=True, **options)

    assert extractor.extract_tags(text, withWeight=True, **options) == expected


def test_the_default_table_prefers_rare_words_in_either_script():
    assert analyse.extract_tags("我们认为这个熊猫可以", topK=1) == ["熊猫"]
    assert analyse.extract_tags("我們認為這個熊貓可以", topK=1) == ["熊貓"]
    assert analyse.extract_tags("我们喜欢北京", allowPOS=["ns"], withFlag=True) == [
        pair("北京", "ns")
    ]
    assert analyse.extract_tags("") == analyse.textrank("") == []


def test_textrank_weights_equal_jiebas_on_the_same_words():
    text = "熊猫喜欢竹子，老虎喜欢森林，学生喜欢熊猫。"
    theirs = real_analyse.TextRank()
    theirs.tokenizer = posseg.dt

    expected = dict(theirs.textrank(text, withWeight=True))

    assert len(expected) > 3
    assert dict(analyse.textrank(text, withWeight=True)) == pytest.approx(expected)


def test_stop_words_are_left_out(tmp_path):
    (tmp_path / "stop.txt").write_bytes("\ufeff熊猫\r\nPython \r\n".encode())
    extractor = analyse.TFIDF()
    extractor.set_stop_words(tmp_path / "stop.txt")
    assert extractor.extract_tags("熊猫喜欢Python") == ["喜欢"]


@pytest.mark.parametrize("line", ["熊猫", "熊猫 9,5", "熊猫 nan"])
def test_a_bad_idf_line_is_named(tmp_path, line):
    (tmp_path / "idf.txt").write_text(f"苹果\t4\n\n{line}\n", encoding="utf-8")
    with pytest.raises(wordclass.DataError, match=r"idf\.txt, line 3"):
        analyse.TFIDF(tmp_path / "idf.txt")


def test_particles_have_jiebas_flags_on_either_model(tokenizer):
    found = flags(tokenizer, "他慢慢地读着昨天买的书。")
    assert [found[word] for word in "地着的"] == ["uv", "uz", "uj"]


@pytest.mark.parametrize(("base", "pronoun", "verb"), [("zh", "r", "v"), ("zh-ud", "PRON", "VERB")])
def test_a_tag_that_fine_tuning_added_is_its_own_flag(base, pronoun, verb):
    corrected = [("我们", pronoun), ("使用", verb), ("蓝鲸云盘", "Product")]
    tokenizer = Tokenizer(model=wordclass.train([corrected], base=base))

    assert list(flags(tokenizer, "我们使用蓝鲸云盘").values()) == ["r", "v", "Product"]


def test_the_bundled_models_flags_are_all_in_lower_case(tokenizer):
    model = tokenizer.tagger()._engine.models[0]
    labels = [*model.tagger.labels, Label("X", "X")]
    compat = JiebaCompat(word_set(""), {}, model, labels)
    assert all(label.tag.islower() for label in compat.labels)


def test_marks_and_emoji_are_never_keywords():
    assert set(analyse.extract_tags("电池……屏幕——👍🏽\r\n")) == {"电池", "屏幕"}


def test_load_userdict_takes_a_list_of_lines_as_jieba_does():
    tokenizer = Tokenizer()
    tokenizer.load_userdict(["云原生 5 nz", "蓝鲸云盘 nt\n".encode()])
    assert flags(tokenizer, "云原生蓝鲸云盘") == {"云原生": "nz", "蓝鲸云盘": "nt"}


def test_list_numbers_and_bare_amounts_are_never_keywords():
    text = (
        "1.屏幕清楚 2、电池耐用 (3) 价格3,299.50元，打了85%的折扣 12)卖出4.3亿部，第十二名 "
        "4.usb iii. 两三 三千多人的三分之一在五一买了8GB的华为"
    )
    for extract in (analyse.extract_tags, analyse.textrank):
        found = extract(text, topK=None, allowPOS=())
        assert not [word for word in found if set(word) & set("0123459千分十两i")]
    assert {"屏幕", "电池", "五一", "8GB"} <= set(analyse.extract_tags(text, topK=None))


def test_a_number_is_a_keyword_if_it_is_an_entry_or_numbers_are_asked_for():
    extractor = analyse.TFIDF()
    extractor.tokenizer = Tokenizer()
    extractor.tokenizer.add_word("618")
    assert set(extractor.extract_tags("618 手机 2000")) == {"618", "手机"}
    assert analyse.extract_tags("手机 2000", allowPOS=["m"]) == ["2000"]


def test_changes_between_cuts_give_what_they_give_all_at_once():
    text = NEWS + "他的朋友用蓝鲸云盘和電腦学习machine learning"
    rng, tokenizer, changes = random.Random(0), Tokenizer(), []
    for _ in range(120):
        start = rng.randrange(len(text) - 1)
        word = text[start : start + rng.randint(2, 7)]
        changes.append(
            rng.choice(
                [
                    ("add_word", word, None, rng.choice([None, "n", f"tag{start % 5}"])),
                    ("del_word", rng.choice(tokenizer.lcut(text))),
                    ("suggest_freq", (word[0], word[1:]), True),
                ]
            )
        )
        fresh = Tokenizer()
        for name, *arguments in changes:
            getattr(fresh, name)(*arguments)
        getattr(tokenizer, name)(*arguments)

        expected = POSTokenizer(fresh).lcut(text)
        assert POSTokenizer(tokenizer).lcut(text) == expected
        assert tokenizer.lcut_for_search(text) == fresh.lcut_for_search(text)
        assert tokenizer.tagger().tag(text).tags == [p.flag for p in expected if p.word != " "]


def test_threads_add_words_and_cut_long_after_the_first_room_is_used_up():
    tokenizer = Tokenizer()

    def is_kept(number):
        word = f"蓝鲸{chr(0x5000 + number)}云盘"
        tokenizer.add_word(word)
        return word in tokenizer.lcut(f"我们用{word}。" + NEWS * (number % 50 == 0) * 50)

    assert is_kept(0)
    snapshot = tokenizer.tagger()
    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(is_kept, range(3000)))
    assert snapshot.tokenize("蓝鲸倁云盘") != tokenizer.lcut("蓝鲸倁云盘") == ["蓝鲸倁云盘"]


def test_a_pool_gets_the_dictionary_as_it_is_but_not_with_every_task():
    tokenizer = Tokenizer()
    tokenizer.load_userdict(f"蓝鲸{chr(0x5000 + number)}云盘" for number in range(3000))
    assert len(ForkingPickler.dumps(tokenizer.lcut)) < 500 < len(pickle.dumps(tokenizer.lcut))

    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert list(pool.imap(tokenizer.lcut, ["蓝鲸倁云盘"] * 3)) == [["蓝鲸倁云盘"]] * 3
        tokenizer.add_word("我的书")
        pool.apply(tokenizer.add_word, ["他的笔"])
        assert pool.apply(tokenizer.lcut, ["我的书和他的笔"]) == ["我的书", "和", "他", "的", "笔"]


def test_frequencies_are_jiebas_and_follow_the_entries():
    real.initialize()
    tokenizer = Tokenizer()
    assert dict(tokenizer.FREQ) == {word: count for word, count in real.dt.FREQ.items() if count}
    assert jieba.get_FREQ("朋友") == real.get_FREQ("朋友")
    assert jieba.get_FREQ("蓝鲸云盘", 7) == 7

    tokenizer.add_word("蓝鲸云盘", 12, "nz")
    tokenizer.del_word("朋友")

    assert (tokenizer.FREQ["蓝鲸云盘"], tokenizer.FREQ["朋友"]) == (12, 0)
    assert tokenizer.user_word_tag_tab == {"蓝鲸云盘": "nz"}


def test_the_other_names_that_clients_touch():
    assert jieba.strdecode("朋友".encode("gbk")) == "朋友"
    assert list(jieba.finalseg.cut("我的 朋友")) == ["我", "的", " ", "朋友"]
    assert (jieba.__version__, jieba.default_logger) == (real.__version__, real.default_logger)
    assert analyse.default_tfidf.idf_freq["我们"] < analyse.default_tfidf.median_idf
    with pytest.raises(AttributeError, match="get_DAG"):
        jieba.get_DAG("朋友")
