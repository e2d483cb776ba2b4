"""Write the table that folds Traditional characters: ``python recipes/simplified.py``.

The pairs come from OpenCC's character tables. Models store their own copy of the table.
"""

from pathlib import Path

from opencc import OpenCC

TABLE = Path(__file__).parent.parent / "src/wordclass/language/simplified.txt"
CREDIT = """\
# Each line is a character and the one that stands for it in a model's features.
# Derived by recipes/simplified.py from OpenCC (Carbo Kuo and contributors; Apache License 2.0).
"""
HAN = [*range(0x3400, 0xA000), *range(0xF900, 0xFB00)]

# OpenCC converts these only inside certain phrases. A table has no context, so both forms
# become one, in Simplified text as well.
BY_PHRASE = "瞭了 藉借 覆复 彷仿 甦苏 揹背 薰熏 伕夫 妳你 牠它 祂他"
PUNCTUATION = "「“ 」” ‧· ・· ⋯… ○〇"
# Taiwan's form of the rare 幺, but above all the Simplified form of 麼.
KEPT = "么"


def pairs():
    converters = [OpenCC(name) for name in ("t2s", "tw2s", "hk2s")]
    table = dict(f"{BY_PHRASE} {PUNCTUATION}".split())
    for char in map(chr, HAN):
        for form in (converter.convert(char) for converter in converters):
            if form != char and char not in KEPT and ord(form) <= 0xFFFF:
                table.setdefault(char, form)
    for char, form in sorted(table.items()):
        while form in table:
            form = table[form]
        yield char + form


if __name__ == "__main__":
    TABLE.write_text(CREDIT + "".join(f"{pair}\n" for pair in pairs()), encoding="utf-8")
