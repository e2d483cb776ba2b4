"""Marked-up text gives the words, sentences and tags of its prose, with offsets in the source."""

import io
import pickle
import random
import xml.etree.ElementTree as ET
from html import escape, unescape
from html.parser import HTMLParser

import pyarrow as pa
import pytest
from markdown_it import MarkdownIt

import wordclass
from wordclass import DataError, UsageError
from wordclass.cli.tag.blocks import last_cut
from wordclass.files import TextFile
from wordclass.markup import MARKUPS, prose
from wordclass.markup.reading import Markup

TAGGER = wordclass.load()
TIMES = "00:00:01,000 --> 00:00:02,500"


def sentences(source, markup, **options):
    doc = TAGGER.tag(source, markup=markup, **options)
    assert doc.text == source
    assert [source[token.start : token.end] for token in doc] == doc.words
    assert (doc.starts, [token.form for token in doc]) == (sorted(doc.starts), doc.forms)
    return "|".join(" ".join(sentence.forms) for sentence in doc.sentences)


HTML = {
    "<h1>Cats</h1><p>They sleep<p>They purr": "Cats|They sleep|They purr",
    "<P>It is un<B>believ</B>able.</P>": "It is unbelievable .",
    "<p>One line\n\n   and more</p>": "One line and more",
    "<p>Go on<br><br>Stop now</p>": "Go on|Stop now",
    "<p>a dog<br/>and a cat</p>": "a dog and a cat",
    "A title\n\nand its text": "A title|and its text",
    "<head><title>No</title><meta charset=utf-8><body>Yes": "Yes",
    "<html><head><link rel=x>Yes": "Yes",
    "<p>We <script>if (a<b) x('</p>')</script>ran<style>p>a{}</style> off": "We ran off",
    "<p>Type<pre>ls -l</pre>and wait": "Type|and wait",
    "<p>Run <code>make</code> now": "Run make now",
    "Fish &amp; jam &copy 2020 &#8212; caf&eacute; &#x41;&#150;": "Fish & jam © 2020 — café A –",
    "R&D is 1 < 2 &nosuch": "R&D is 1 < 2 & nosuch",
    "big&nbsp;dogs": "big dogs",
    "<a title='a > b' href=x/y/>Home</a> <!-- <p>no</p> --> page<!-->": "Home page",
    "<!DOCTYPE html><?php echo 1 ?><ul><li>Tea<li>Milk</ul>": "Tea|Milk",
    "<table><tr><td>Tea<td>Milk<tr><td>Jam</table>": "Tea|Milk|Jam",
    "<b><p>Bold</b> and plain</p></i></div>": "Bold and plain",
    "<p>an<img src=a.png alt='no'>apple": "an apple",
    "<p>我们坐地\n  铁去北京。</p>": "我们 坐 地铁 去 北京 。",
    "<p><ruby>北<rt>bei<rp>)</ruby>京</p>": "北京",
    '\ufeff<p>Hi <b class="open>there</b>': "Hi there",
    "<p>": "",
    "": "",
}
XML = {
    "<TEI><teiHeader><title>No</title></teiHeader><head>One</head><p>Yes</p></TEI>": "One|Yes",
    "<r><name>Ann Lee</name>\n<job>baker</job></r>": "Ann Lee|baker",
    "<r>I met <name>Ann</name> <job>today</job></r>": "I met Ann today",
    "<r><name><a>Ann</a> <b>Lee</b></name> <x>came</x> home</r>": "Ann Lee came home",
    "<u><name>Ann</name> <w>came</w> <x>home</x></u>": "Ann came home",
    "<p><name>Ann</name> <x>came</x></p>": "Ann came",
    "<r>She sang <l>the line</l> twice</r>": "She sang|the line|twice",
    "<r>Intro<p>text</p><a>one</a><a>two</a></r>": "Intro|text|one|two",
    "<t:r xmlns:t='u'>a <t:p>b</t:p><t:teiHeader>c</t:teiHeader></t:r>": "a|b",
    "<p>be<pb n='2'/>fore the<lb/>end of gov\n <lb break='no'/>ernment</p>": (
        "before the end of government"
    ),
    "<p>govern-<lb/>ments, govern-\n  <pb n='2'/>ments, govern-<lb break='no'/>ments</p>": (
        "governments , governments , governments"
    ),
    "<p>well-<lb break='no'/>known ﬁ&#xAD;\nshes</p>": "well - known fishes",
    "<p>The Anglo-\n  Saxon kings came.</p>": "The Anglo - Saxon kings came .",
    "<p>in <choice> <sic>teh</sic> <corr>the</corr> </choice>m</p>": "in tehm",
    "<p>The man<note>A note</note> left</p>": "The man|A note|left",
    "<p><![CDATA[a & b]]]]><![CDATA[>]]> c<?x a>b?>d<!-- e --></p>": "a & b ] ] > cd",
    "<doc>A title\r\n\r\nand its text</doc>": "A title|and its text",
    "<doc>A title\r\rand its\r\r\ntext</doc>": "A title|and its text",
    "<p>A line\n\nand its end</p>": "A line and its end",
    '<!DOCTYPE p [<!-- it\'s --><!ENTITY a "<b>Acme</b>"><!ENTITY co "&a; Ltd">]><p>at &co;</p>': (
        "at Acme Ltd"
    ),
    '<!DOCTYPE p SYSTEM "none.dtd"><p>caf&eacute; &#x1F600; it&apos;s</p>': "café 😀 it 's",
    "\ufeff<?xml version='1.0' encoding='latin1'?><词 a='/>'>café</词>": "café",
    " \n": "",
}
MARKDOWN = {
    "# Cats\nThey *all* **do\nsleep**. Un*believ*able": "Cats|They all do sleep .|Unbelievable",
    "---\ntitle: No\n---\nYes\n===\n\n```sh\nno\n```\n\n    no\n\n***\n": "Yes",
    "+++\ra = 1\r+++\rTea\r\r---\rMilk\r\rJam\r---\r": "Tea|Milk|Jam",
    "Tea and\r\r\njam": "Tea and jam",
    "- Tea\n- [x] Milk\n\n1. Jam\n\n> Bread\n> and butter": "Tea|Milk|Jam|Bread and butter",
    "Read [the é](u 't') and ![no *no*](i.png)[this][r] now\n\n[r]: u": "Read the é and this now",
    "| Tea | Milk |\n|---|---|\n| Jam | `a\\|b` |": "Tea|Milk|Jam|a|b",
    "Run ``make `all` `` \\* caf&eacute;s": "Run make ` all ` * cafés",
    "> Run `make\n> all` now": "Run make all now",
    "It rains[^1] here\n\n[^1]: A note": "It rains here|A note",
    "> <div\n> id=x>Tea<!-- no\n> no --></div>\n\nun<b>seen</b>": "Tea|unseen",
    "\ufeff# 😀\r\n\r\n\ud800 *café* noir": "😀|\ud800 café noir",
}
SUBTITLES = {
    f"1\n{TIMES}\nI went\nto\n\n2\n{TIMES}\n<i>London</i>. Yes.\n": "I went to London .|Yes .",
    f"\ufeff1\r\n{TIMES}\r\n{{\\an8}}It is\r\n42\r\n\r\n\r\n2\r\n{TIMES}\r\nnow": "It is 42 now",
    f"1\n{TIMES}\nWe run\n2\n{TIMES}\n\n3\n{TIMES}\noff\n\ntoday": "We run off today",
    f"1\n{TIMES}\n- Tea\n- Milk\n<i>[bell]</i>\nJam": "- Tea|- Milk|[ bell ]|Jam",
    "WEBVTT - no\nKind: no\n\nNOTE no\nno\n\nSTYLE\n::cue {}\n\nan id\n00:01.000 --> 00:02.000 "
    "line:0\n<v.loud Ann>Tea &amp; <c.red>jam</c>\n\n00:02.000 --> 00:03.000\n"
    "<v Ann>for <00:02.500>me\n<v Bo>Milk": "Tea & jam for me|Milk",
}
CASES = [
    *[("html", *case) for case in HTML.items()],
    *[("xml", *case) for case in XML.items()],
    *[("markdown", *case) for case in MARKDOWN.items()],
    *[(markup, *case) for case in SUBTITLES.items() for markup in ("srt", "vtt")],
]


@pytest.mark.parametrize(("markup", "source", "expected"), CASES, ids=range(len(CASES)))
def test_only_the_prose_is_tagged(markup, source, expected):
    marked = sentences(source, markup)
    assert marked.replace(" ", "") == expected.replace(" ", "")
    words = [form for part in expected.split("|") for form in part.split()]
    found = marked.replace("|", " ").split()
    # Where marks are cut is the tokenizer's business.
    assert [word for word in found if word.isalpha() and word in words] == [
        word for word in words if word.isalpha()
    ]


def cues(*texts, pause=0):
    return "".join(
        f"0:{i * (1 + pause):02},000 --> 0:{i * (1 + pause) + 1:02},000\n{text}\n\n"
        for i, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("markup", "source", "expected"),
    [
        ("xml", "<s><w>I</w><w>do</w><w>n't</w><pc>,</pc><w>Ann</w></s>", "I do n't , Ann"),
        ("xml", '<p><pc>"</pc><w>Go</w><pc>.</pc><pc>"</pc> <w>We</w> go</p>', '" Go . "|We go'),
        ("xml", "<s><w>北京</w><w>大学</w></s>", "北京 大学"),
        ("xml", "<p><w>gov</w><lb break='no'/><w>ern</w> two<gap/>three</p>", "govern two three"),
        ("xml", "<p><forename>John</forename><surname>Smith</surname>s</p>", "John Smiths"),
        ("xml", "<p>I <del>ran</del><add>walk</add>ed<ref>1</ref></p>", "I ran walked 1"),
        ("xml", "<p>w<subst> <del>a</del> <add>e</add><add>g</add> </subst>o</p>", "we go"),
        ("xml", "<p><hi>T</hi><hi>he</hi> <num>1</num>st do<add>g</add></p>", "The 1st dog"),
        ("html", "I <del>ran</del><ins>walked</ins> <a>up</a><a>here</a>", "I ran walked up here"),
        (
            "html",
            "in 1900<sup><a href=#f>1</a></sup> by me<a><sup>b</sup></a>",
            "in 1900 1 by me b",
        ),
        ("html", "<sup><a>a</a></sup>See H<sub>2</sub>O 1<sup>st</sup>", "a See H2O 1st"),
        ("html", "It is used.<sup><a>4</a></sup> <a>Dog</a>s go", "It is used . 4|Dogs go"),
        ("srt", cues("我们明天去北京", "大学生很多"), "我们 明天 去 北京 大学生 很多"),
        ("srt", cues("we go", "home", pause=4), "we go home"),
        ("vtt", cues("we <i>go</i>", "then,", "home", pause=5), "we go|then , home"),
        ("xml", "Hello, <hi>y</hi>ou &amp; me", "Hello , you & me"),
        ("xml", "\ufeff<name>Ann</name> came<p>Yes</p><p>No</p>", "Ann came|Yes|No"),
        ("xml", "<r><![CDATA[<p>Tea</p><p>Jam</p>]]></r>", "<p> Tea </p>|<p> Jam </p>"),
    ],
)
def test_where_words_and_sentences_end(markup, source, expected):
    assert sentences(source, markup) == expected


@pytest.mark.parametrize("tag", ["<p>", "</div>", "<br/>", "<b>", '<a href="x">', "<3", "<"])
def test_an_escaped_tag_is_text(tag):
    sources = [(kind, f"<p>Use the {escape(tag)} tag here.</p>") for kind in ("html", "xml")]
    sources += [("markdown", f"Use the {x} tag here.") for x in (f"`{tag}`", f"\\{tag}")]
    for markup, source in sources:
        assert sentences(source, markup).replace(" ", "") == f"Usethe{tag}taghere.".replace(" ", "")
        assert TAGGER.tag(source, markup=markup)[2].text.startswith(("<", "&lt;"))


def test_markup_changes_no_tag_lemma_or_confidence():
    plain = TAGGER.tag("Old Dogs\n\nThe dogs weren't barking at Ann & me. They slept.")
    source = (
        "<h1>Old Dogs</h1><p>The <i>dog</i>s were<b>n't\n barking</b> at Ann &amp; me. They slept."
    )
    doc = wordclass.tag(source, markup="html")
    assert (doc[3].text, doc[3].form, doc[9].text) == ("dog</i>s", "dogs", "&amp;")
    for each in (doc, pickle.loads(pickle.dumps(doc))):
        for column in ("forms", "tags", "lemmas", "feats", "confidences", "multiwords"):
            assert getattr(each, column) == getattr(plain, column)
    assert doc.sentences[1][1:3].forms == ["dogs", "were"]


@pytest.mark.parametrize(
    ("markup", "source", "skip", "expected"),
    [
        ("xml", "<p>The man<note>A <p>note</p></note> left</p>", ["note"], "The man left"),
        ("xml", "<p><choice><sic>teh</sic><corr>the</corr></choice></p>", "tei:sic", "the"),
        ("html", "a<NAV>b<nav>c</nav>d</NAV>e <code>f</code><pre>g</pre>", "nav, code", "a|e"),
        ("html", "<ul><li>a<li>b</ul>c", ("LI",), "c"),
        ("markdown", "# a\n> b\n\nc `d`", ["blockquote", "code"], "a|c"),
    ],
)
def test_skip_adds_to_what_is_left_out(markup, source, skip, expected):
    assert sentences(source, markup, skip=skip) == expected


@pytest.mark.parametrize(
    "options",
    [{"markup": "rtf"}, {"skip": ["p"]}, *[{"markup": "html", "skip": x} for x in ("<p>", ".ad")]],
)
def test_a_bad_choice_is_refused_at_once(options):
    for call in (TAGGER.tag_many, TAGGER.tag_arrow):
        with pytest.raises(UsageError):
            call([], **options)


def bomb(levels, width, uses=1):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * width}">' for i in range(levels))
    return f'<!DOCTYPE p [<!ENTITY e0 "ha ha ha">{entities}]>\n<p>{f"&e{levels};" * uses}</p>'


@pytest.mark.parametrize(
    ("markup", "source", "message"),
    [
        ("xml", "<a>\r\n<b>\r\n</a>", "line 3, column 3: .* mismatched tag"),
        ("xml", "<a>\nAT&T</a>", "line 2"),
        ("xml", "<a>\n<b>cut off", "line 2, .* ends before"),
        ("xml", "<a>\n&nbsp;</a>", "line 2, .* undefined entity"),
        ("xml", "<a>\ud800</a>", "line 1"),
        ("xml", "<?xml version='1.0'?><a/>\n<a/>", "line 2, .* one element around"),
        (
            "xml",
            '<!DOCTYPE a SYSTEM "a.dtd">\n<a>&own;</a>',
            "line 2: the entity &own; is in another",
        ),
        ("xml", bomb(12, 10), "line 2.* limit"),
        ("xml", bomb(3, 10, uses=200), "line 2.* limit"),
        ("xml", bomb(50, 1), "line 2.* nested"),
        ("xml", "<a>" * 5000 + "</a>" * 5000, "line 1: elements are nested"),
        ("html", "\n" + "<div>" * 5000, "line 2: elements are nested"),
        ("markdown", ">" * 5000 + " a", "line 1: elements are nested"),
        ("srt", "Just some\ntext", "line 1: expected a cue's times"),
        ("srt", f"1\n{TIMES}\nHi\n\n2\n{TIMES.replace('--', '-')}\nHo", "line 6: expected a cue's"),
    ],
    ids=range(15),
)
def test_a_fault_is_an_error_with_its_line(markup, source, message):
    with pytest.raises(DataError, match=f"^the text, {message}"):
        TAGGER.tag(source, markup=markup)
    with pytest.raises(DataError, match=f"^f, {message}"):
        in_pieces(source.replace("\ud800", "\0"), markup, 7)


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "secret").write_text('<!ENTITY x "secret">')
    address = (tmp_path / "secret").as_uri()
    for declaration in (f'<!ENTITY x SYSTEM "{address}">', f'<!ENTITY % p SYSTEM "{address}">%p;'):
        with pytest.raises(DataError, match="never read"):
            TAGGER.tag(f"<!DOCTYPE a [{declaration}]><a>&x;</a>", markup="xml")


def test_tags_that_are_never_closed_are_not_nesting():
    for tag in ("<font>", "<p>", "<li>", "<tr><td>", "<a name=x>", "<br>", "<dt><b>"):
        assert TAGGER.tag(f"{tag}cat " * 3000, markup="html").forms == ["cat"] * 3000


def test_many_texts_and_arrow_agree_with_tag():
    rows = [*HTML, None, "<p>They <b>do</b>n't.</p>" * 9000]
    docs = [row if row is None else TAGGER.tag(row, markup="html", skip="i") for row in rows]
    assert list(TAGGER.tag_many(rows, 2, markup="html", skip=["i"])) == docs
    fields = ["text", "form", "tag", "lemma", "start", "end"]
    column = TAGGER.tag_arrow(pa.array(rows), 2, fields=fields, markup="html", skip=["i"])
    assert column.to_pylist() == [
        doc if doc is None else doc.to_dict(fields)["tokens"] for doc in docs
    ]
    with pytest.raises(DataError, match=r"^item 1, line 1"):
        list(TAGGER.tag_many(["<a/>", "<a>"], markup="xml"))
    with pytest.raises(DataError, match=r"^row 2, line 1"):
        TAGGER.tag_arrow(pa.chunked_array([["<a/>"], [None, "<a>"]]), markup="xml")
    with pytest.raises(TypeError, match="must be a str"):
        list(TAGGER.tag_many([["a"]], markup="xml"))


class Trickle(io.BytesIO):
    def readinto(self, buffer):
        return super().readinto(memoryview(buffer)[: self.step])

    def read1(self, size):
        return self.read(self.step)


def in_pieces(source, markup, step):
    stream = Trickle(source.encode())
    stream.step = step
    return list(Markup(markup).reader().passages(TextFile(stream, "f"), last_cut))


def tokens_of(passages):
    found, offset = [], 0
    for passage in passages:
        for sentence in passage.locate(TAGGER.tag(passage.prose)).sentences:
            found.append([(t.form, t.tag, offset + t.start, offset + t.end) for t in sentence])
        offset += len(passage.source)
    return found


SCRAPS = [
    *("<p>", "</p>", "<b>", "</b>", "<br>", "<li>", "<ul>", "<td>", "<script>", "</script>", "<a "),
    *("<head>", "<!--", "-->", "<![CDATA[", "]]>", "<?", "<", ">", "/", "=", '"', "'", "&", ";"),
    *("&amp;", "&not", "&#65", "cat", "Dogs ran.", " ", "\n", "\r\n", "\n\n", "地铁", "😀", "-"),
    *("*", "`", "[", "](u)", "> ", "|", "\\", "#", f"\n{TIMES}\n", "\n7\n", "{\\b}", "<v A>", "\t"),
]


def soup(chance, markup):
    text = "".join(chance.choices(SCRAPS, k=chance.randrange(40)))
    return f"{TIMES}\n{text}" if markup in ("srt", "vtt") else text


def random_xml(chance, depth=0):
    name = chance.choice(["p", "x", "y", "hi", "note", "s", "text", "lb", "div"])
    texts = ["cat", " ", "Dogs ran. It", "\n\n", "&lt;", "&#233;", "<![CDATA[<]]>", "<!--c-->"]
    parts = [
        random_xml(chance, depth + 1)
        if depth < 4 and chance.random() < 0.5
        else chance.choice(texts)
        for _ in range(chance.randrange(5))
    ]
    return f"<{name} n='>'>{''.join(parts)}</{name}>" if parts else f"<{name}/>"


@pytest.mark.parametrize("markup", MARKUPS[:4])
def test_results_do_not_depend_on_how_the_source_arrives(markup):
    chance = random.Random(0)
    for _ in range(400):
        source = random_xml(chance) if markup == "xml" else soup(chance, markup)
        passages = in_pieces(source, markup, chance.randint(1, 20))
        assert "".join(passage.source for passage in passages) == source
        assert tokens_of(passages) == tokens_of([Markup(markup).reader().read(source, "")])


@pytest.mark.parametrize(
    "unit", ["<p>The dog <hi>ran</hi>.</p>", "The dog wandered. ", "<a n='1'/>"]
)
def test_a_long_source_is_held_only_in_parts(unit):
    source = f"<r>{unit * (700_000 // len(unit))}</r>"
    passages = in_pieces(source, "xml", 30_000)
    assert max(len(passage.source) for passage in passages) < 350_000
    docs = [passage.locate(TAGGER.tag(passage.prose)) for passage in passages]
    assert [word for doc in docs for word in doc.words] == TAGGER.tag(source, markup="xml").words


def test_an_endless_tag_is_refused(monkeypatch):
    monkeypatch.setattr(prose, "MOST_HELD", 1000)
    with pytest.raises(DataError, match="line 2: no paragraph ends within the limit"):
        in_pieces("<p>Hi</p>\n<img src='" + "x" * 2000, "html", 100)


def letters(source, markup):
    return "".join(Markup(markup).reader().read(source, "").prose.replace("<\xad", "<").split())


class Texts(HTMLParser):
    found = ""

    def handle_data(self, data):
        self.found += "".join(data.split())


def letters_by_the_standard_library(page):
    parser = Texts()
    parser.feed(page)
    parser.close()
    return parser.found


def test_the_text_is_what_other_parsers_find():
    chance, markdown = random.Random(1), MarkdownIt()
    tags = [
        "<p>",
        "</p>",
        "<B >",
        "</b>",
        "<a href=x/y>",
        "<i t='>' u=\"<\">",
        "<br/>",
        "<!--<p>-->",
    ]
    texts = ["cat", " ", "\n", "1 < 2", "& ", "&amp;", "&not", "&notin;", "&#65 ", "&#x80;", "&#0;"]
    marks = [
        "*",
        "**",
        "_",
        "cat",
        " ",
        "\n",
        "[",
        "](u)",
        "\\*",
        "&amp;",
        "é",
        "\n- ",
        "\n# ",
        "`a`",
    ]
    for _ in range(300):
        page = "".join(chance.choices(tags + texts, k=20)) + " "
        assert letters(page, "html") == letters_by_the_standard_library(page)
        tree = random_xml(chance)
        assert letters(tree, "xml") == "".join("".join(ET.fromstring(tree).itertext()).split())
        text = "".join(chance.choices(marks, k=12)).replace("``", "` `").replace("[ ]", "")
        assert letters(text, "markdown") == letters_by_the_standard_library(markdown.render(text))
    assert letters("&#1114112;&#xD800;&AMP", "html") == unescape("&#1114112;&#xD800;&AMP")
