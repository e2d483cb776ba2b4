import io

import pytest

from wordclass import files
from wordclass.doc import doc_from_tokens
from wordclass.errors import DataError
from wordclass.files import TextFile, open_text
from wordclass.readers.conllu_blocks import ConlluBlock, conllu_blocks
from wordclass.writers.formats import ConlluRewriter

TEMPLATE = (
    "# newdoc\n# text = Vamos al\t😀 \n"
    "1\tVamos\tir\t{0}\t{1}\tMood=Imp\t0\troot\t_\t_\n"
    "2-3\tal\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "2\ta\ta\t{0}\t{1}\t_\t1\tcase\t_\tA=b c\n"
    "3\tel\tel\t{0}\t{1}\t_\t1\tdet\t_\t_\n"
    "3.1\tmar\t_\tNOUN\tkept\t_\t_\t_\t1:obl\t_\n\n\n"
    "1\tHà Nội\t_\t{0}\t{1}\t_\t_\t_\t_\t_\n\n"
    "# sent_id = 3\n1\t_\t_\t{0}\t{1}\t_\t_\t_\t_\t_"
)
WORDS = [["Vamos", "a", "el"], ["Hà Nội"], ["_"]]


def tagged(sentences):
    return doc_from_tokens("", [[(0, 0, "名 x", "NOUN", 1) for _ in words] for words in sentences])


def retagged(block, sentences):
    rewriter = ConlluRewriter()
    return b"".join(rewriter.pieces(tagged(sentences), *block.around(rewriter.columns)))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("size", [1, 2, 50, 1000])
def test_only_the_tags_change(tmp_path, monkeypatch, newline, size):
    monkeypatch.setattr(files, "_BLOCK", size)
    text = TEMPLATE.replace("\n", newline)
    (tmp_path / "in").write_bytes(text.format("_", "old").encode())
    with open_text(tmp_path / "in") as file:
        blocks = list(conllu_blocks(file))
    assert [words for block in blocks for words in block.sentences()] == WORDS
    output = b"".join(retagged(block, block.sentences()) for block in blocks)
    assert output == text.format("NOUN", "名\\u0020x").encode()
    for block in blocks:
        doc = block.locate(tagged(block.sentences()))
        source = text.format("_", "old")[block.offset :]
        assert [source[token.start : token.end] for token in doc] == block.words()


def test_a_pipe_is_answered_at_each_blank_line(monkeypatch):
    monkeypatch.setattr(files, "_BLOCK", 1)
    data = TEMPLATE.format("_", "_").encode()
    stream = io.BytesIO(data)
    assert next(conllu_blocks(TextFile(stream, "pipe"))).sentences() == WORDS[:1]
    assert stream.tell() == data.index(b"\n\n") + 2


def test_a_fault_in_a_later_block_has_its_own_line(monkeypatch):
    monkeypatch.setattr(files, "_BLOCK", 20)
    data = TEMPLATE.format("_", "_").encode() + b"\tmore"
    with pytest.raises(DataError, match=r"pipe, line 13: .* found 11"):
        for block in conllu_blocks(TextFile(io.BytesIO(data), "pipe")):
            block.sentences()


def test_the_doc_must_be_the_blocks_own():
    with pytest.raises(ValueError, match="5 words, but the Doc 3"):
        retagged(ConlluBlock(TEMPLATE, "a"), WORDS[:1])
