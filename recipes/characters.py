"""Write the character table that the kernels read: ``python recipes/characters.py``.

The properties are the Unicode Character Database's, as ``regex`` and ``fontTools`` carry them.
Models depend on the table, so rebuild them after it changes. ``_native/characters.pxd`` names the
values: a block number for each 128 code points, then the distinct blocks.
"""

import struct
from pathlib import Path

import regex
from fontTools.unicodedata import script

TABLE = Path(__file__).parent.parent / "src/wordclass/_native/characters.bin"
EVERY_CHARACTER = "".join(map(chr, range(0x110000)))
BLOCK = 128

KINDS = {
    2: r"\p{Lu}\p{Lt}",
    3: r"\p{Ll}",
    4: r"\p{Lo}\p{Lm}\p{Nl}",
    5: r"\p{Nd}",
    6: r"\p{M}",
    7: r"\p{P}",
    8: r"\p{S}\p{No}",
    1: r"\s\x1c-\x1f",
}
FLAGS = {
    1: r"\n\r\x0b\x0c\x85\u2028\u2029",
    2: r"\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}",
    4: r"\p{Extended_Pictographic}",
    8: r"\p{Regional_Indicator}",
    16: r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Bopomofo}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
    r"\p{Tibetan}\p{Yi}",
    32: r"\p{Sentence_Terminal}",
    64: r"\p{Ps}\p{Pi}",
    128: r"\p{Pe}\p{Pf}",
    256: r"\P{Numeric_Type=None}",
}


def matching(members):
    return [match.start() for match in regex.finditer(f"[{members}]", EVERY_CHARACTER)]


def entries():
    kinds, flags = [0] * len(EVERY_CHARACTER), [0] * len(EVERY_CHARACTER)
    for kind, members in KINDS.items():
        for code in matching(members):
            kinds[code] = kind
    for flag, members in FLAGS.items():
        for code in matching(members):
            flags[code] |= flag
    scripts = {"Zyyy": 0, "Zinh": 0, "Zzzz": 0, "Latn": 1, "Hani": 2}
    for code, char in enumerate(EVERY_CHARACTER):
        number = scripts.setdefault(script(char), len(scripts) - 2)
        yield struct.pack("<iBBH", ord(char.lower()[0]) - code, kinds[code], number, flags[code])


def main():
    rows = list(entries())
    blocks = {}
    numbers = [
        blocks.setdefault(b"".join(rows[start : start + BLOCK]), len(blocks))
        for start in range(0, len(rows), BLOCK)
    ]
    TABLE.write_bytes(struct.pack(f"<{len(numbers)}H", *numbers) + b"".join(blocks))


if __name__ == "__main__":
    main()
