import pytest

from wordclass.language.patterns import name_of_pattern

WORDS = {
    "url": """https://example.org/a-b?c=d&e=2 www.example.it example.com/ bit.ly/3xY youtu.be/x
        http://example.org/wiki/Set_(maths) ftp://me@example.org:21/x mailto:me@example.org
        file:///tmp/x https://example.org?id=7 https://example.org/wiki/北京 AMAZON.COM""",
    "email": "a.b+c@mail.example.org jo_o'neil@example.co.uk Lee@SALES",
    "date": "2024-03-09 9/3/24 09.03.2024 09-Mar-24 1999/1/2",
    "time": "9:30 09:30:15 1:02.5",
    "phone": "555-0142 202.555.0142 +1-202-555-0142 010-65550142 +442055501420 202/555-0142",
    "number": "7 6.8 12,680.5 1,000,000 3.11.2 ２０２４ ٣٤ 13855501420 0.1234567 192.168.0.1",
    "emoji": "😀 👍🏽 👨‍👩‍👧 🇳🇿 1️⃣ ❤️ ©️",
    None: """word end.It then.so http:// https://example.org. (example.org) a@ @b 3@5 1,23 12. .
        500-1000 1990-1995 9:3 😀😀 🇳🇿🇳🇿 © e.g. and/or 例子.com""",
}


@pytest.mark.parametrize(
    ("word", "name"), [(word, name) for name, words in WORDS.items() for word in words.split()]
)
def test_whole_words_are_classified(word, name):
    assert name_of_pattern(word) == name


@pytest.mark.parametrize("word", ["", " ", "\0", "\ud800", "1 2", "http://a b"])
def test_odd_words_match_nothing(word):
    assert name_of_pattern(word) is None
