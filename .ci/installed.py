"""Checks an installed wordclass: it tags English and Chinese, with no network and no extras."""

import sys
from importlib.metadata import distribution
from pathlib import Path


def refuse_network(event, arguments):
    if event.startswith("socket."):
        raise RuntimeError(f"tagging must work offline, but it used {event}")


def main():
    sys.addaudithook(refuse_network)
    import wordclass
    from wordclass.integrations import jieba, nltk

    package = Path(wordclass.__file__).resolve().parent
    assert package.is_relative_to(Path(sys.prefix).resolve()), f"{package} is not an installed copy"
    assert (package / "py.typed").exists()
    assert (
        "wordclass" in distribution("wordclass").entry_points.select(group="spacy_factories").names
    )

    assert wordclass.tag("The dog is happy.").upos == ["DET", "NOUN", "AUX", "ADJ", "PUNCT"]
    assert str(wordclass.tag("我们喜欢北京。")) == "我们/r 喜欢/v 北京/ns 。/w"
    assert wordclass.load("zh-ud").tag("我们喜欢北京。").tags == ["PRON", "VERB", "PROPN", "PUNCT"]
    assert nltk.pos_tag(["go", "to", "bed"])[1] == ("to", "TO")
    assert jieba.analyse.extract_tags("我们喜欢熊猫", topK=1) == ["熊猫"]
    assert "numpy" not in sys.modules
    assert "<html" in wordclass.tag("Pages need their templates.")._repr_html_().lower()
    assert len(wordclass.read_corpus("toy")) > 0
    print(f"wordclass {wordclass.__version__} works on Python {sys.version.split()[0]}")


if __name__ == "__main__":
    main()
