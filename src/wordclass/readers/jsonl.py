"""Reads JSON Lines: a sentence a line, as ``{"tokens": [{"text", "tag", "upos"}]}``."""

from __future__ import annotations

import json

from wordclass.fields import LEARNT
from wordclass.readers.builder import Builder, Lines

__all__ = ["read_jsonl"]

_TAG_TYPES = (str, type(None))


def read_jsonl(lines: Lines, builder: Builder) -> None:
    for builder.line, line in lines:
        if not line.strip():
            continue
        try:
            sentence = json.loads(line.strip())
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is too large or too deeply nested")
            raise builder.error(f"expected a JSON object ({cause}): {line!r:.80}") from None
        tokens = sentence.get("tokens") if isinstance(sentence, dict) else None
        if not isinstance(tokens, list):
            raise builder.error(f'expected an object with a list "tokens", but found {line!r:.80}')
        for token in tokens:
            try:
                word, upos, tag = (
                    token.get("form") or token["text"],
                    token.get("upos"),
                    token.get("tag"),
                )
            except (AttributeError, KeyError):
                word = upos = tag = None
            if not (isinstance(word, str) and type(tag) in _TAG_TYPES and type(upos) in _TAG_TYPES):
                raise builder.error(
                    f'a token needs the strings "text" and "tag", not {token!r:.80}'
                )
            values = list(map(token.get, LEARNT))
            if not all(type(value) in _TAG_TYPES for value in values):
                raise builder.error(f"a lemma and features are strings or null, not {token!r:.80}")
            builder.add(word, upos or None, tag or None, *values)
        builder.end_sentence()
