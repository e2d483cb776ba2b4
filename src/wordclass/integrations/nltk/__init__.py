"""NLTK's tagging and tokenizing functions, with nothing to download. It does not need NLTK.

>>> pos_tag(word_tokenize("A well-known road to Rome."))[1:4]
[('well-known', 'JJ'), ('road', 'NN'), ('to', 'TO')]
"""

from collections.abc import Iterable

from wordclass.errors import UsageError
from wordclass.integrations.nltk.tag import PerceptronTagger, pos_tag, pos_tag_sents, tagger
from wordclass.integrations.nltk.tokenize import sent_tokenize, word_tokenize

__all__ = [
    "PerceptronTagger",
    "download",
    "install",
    "pos_tag",
    "pos_tag_sents",
    "sent_tokenize",
    "tagger",
    "word_tokenize",
]

# The starts of the names of NLTK's data for the functions here.
_REPLACED_DATA = ("punkt", "averaged_perceptron_tagger", "universal_tagset")


def download(info_or_id: str | Iterable[str], *settings: object, **named: object) -> bool:
    """Fetches nothing, so that a script can go on asking for the data that ``en`` replaces."""
    for name in [info_or_id] if isinstance(info_or_id, str) else info_or_id:
        if not name.startswith(_REPLACED_DATA):
            raise UsageError(
                f"wordclass does not replace {name!r}; get it with NLTK's own download"
            )
    return True


def install() -> None:
    """Make NLTK's own English tagger and its Punkt tokenizers these, for every library."""
    from wordclass.integrations.nltk.patching import patch

    patch()
