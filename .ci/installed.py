"""Checks an installed wordclass: it tags English and Chinese, with no network and no extras,
and declares the terms of all that it holds.
"""

import re
import sys
from importlib.metadata import distribution
from pathlib import Path

DATA_SUFFIXES = {".bin", ".tsv", ".txt", ".wcm", ".xz"}


def refuse_network(event, arguments):
    if event.startswith("socket."):
        raise RuntimeError(f"tagging must work offline, but it used {event}")


def check_licences(package, load):
    installed = distribution("wordclass")
    texts = {
        Path(name).name: installed.read_text(f"licenses/{name}")
        for name in installed.metadata.get_all("License-File")
    }
    assert all(texts.values()), "a licence file is declared but missing"
    notice = texts["NOTICE.md"]
    assert set(re.findall(r"is in `(.*?)`", notice)) | {"LICENSE"} <= set(texts)

    terms = dict(re.findall(r"^\| `(.*?)` \|.*\| (\S+) \|$", notice, re.MULTILINE))
    declared = set(installed.metadata["License-Expression"].split(" AND "))
    assert declared == {"MIT", *terms.values()} == set(re.findall(r"^## (.*)", notice, re.M))
    data = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*")
        if path.suffix in DATA_SUFFIXES and path.parent.name != "corpora"  # the toys are our own
    }
    assert data == set(terms), f"the notice and the package differ in {data ^ set(terms)}"
    for path in package.glob("models/*.wcm"):
        on_card = load(path.stem)._engine.models[0].card["licence"]
        expected = "LicenseRef-" if on_card.startswith("Not an open") else on_card.replace(" ", "-")
        assert terms[f"models/{path.name}"].startswith(expected), f"{path.name} is {on_card}"


def main():
    sys.addaudithook(refuse_network)
    import wordclass
    from wordclass.integrations import jieba, nltk

    package = Path(wordclass.__file__).resolve().parent
    assert package.is_relative_to(Path(sys.prefix).resolve()), f"{package} is not an installed copy"
    assert (package / "py.typed").exists()
    for group in ("spacy_factories", "spacy_tokenizers"):
        assert "wordclass" in distribution("wordclass").entry_points.select(group=group).names

    assert wordclass.tag("The dog is happy.").upos == ["DET", "NOUN", "AUX", "ADJ", "PUNCT"]
    assert wordclass.tag("The dogs were happy.").lemmas == ["the", "dog", "be", "happy", "."]
    assert wordclass.tag("The dogs were happy.")[1].feats == "Number=Plur"
    assert str(wordclass.tag("我们喜欢北京。")) == "我们/r 喜欢/v 北京/ns 。/w"
    assert wordclass.load("zh-ud").tag("我们喜欢北京。").tags == ["PRON", "VERB", "PROPN", "PUNCT"]
    assert nltk.pos_tag(["go", "to", "bed"])[1] == ("to", "TO")
    assert nltk.word_tokenize("Voir a.pdf!", "french") == ["Voir", "a.pdf", "!"]
    assert jieba.analyse.extract_tags("我们喜欢熊猫", topK=1) == ["熊猫"]
    assert "隔音" in jieba.lcut_for_search("房间隔音") and jieba.get_FREQ("隔音")
    assert "numpy" not in sys.modules
    assert "<html" in wordclass.tag("Pages need their templates.")._repr_html_().lower()
    assert len(wordclass.read_corpus("toy")) > 0
    check_licences(package, wordclass.load)
    print(f"wordclass {wordclass.__version__} works on Python {sys.version.split()[0]}")


if __name__ == "__main__":
    main()
