"""How the segmenters of ``zh`` and ``zh-ud`` are trained."""

from functools import partial

from wordclass.files import open_text
from wordclass.language.folding import folding_for
from wordclass.training.segmenter import train_segmenter

# The treebank, the model-labelled text, and how many of its words: the benchmarks use the rest.
CORPORA = {
    "zh": ("zh_pd98/train.txt.xz", "model_labelled/zh.txt.xz", 13_000_000),
    "zh-ud": ("zh_gsdsimp/train.conllu.xz", "model_labelled/zh_ud.txt.xz", 13_800_000),
}
# The lists' rarest entries are mostly phrases, and lower the accuracy.
LEAST_FREQUENCY = {"jieba_dict.txt.xz": 4, "THUOCL_*.txt.xz": 10}
# Past these, accuracy on the dev splits hardly rises.
MOST_SLOTS = {"zh": 320_000, "zh-ud": 500_000}


def word_list(path, least_frequency):
    with open_text(path, None) as file:
        for word, frequency, *_ in (fields for line in file if len(fields := line.split()) > 1):
            if frequency.isdigit() and int(frequency) >= least_frequency:
                yield word


def listed_words(data):
    return [
        word
        for pattern, least_frequency in LEAST_FREQUENCY.items()
        for path in sorted((data / "zh_lexicons").glob(pattern))
        for word in word_list(path, least_frequency)
    ]


def segmenter(name, treebank, labelled, listed, on_progress=None):
    train = partial(
        train_segmenter,
        treebank,
        folding_for(treebank),
        most_slots=MOST_SLOTS[name],
        on_progress=on_progress,
    )
    if name != "zh":
        return train(labelled=labelled, word_lists=[listed])
    # A word that is seen only a few times must not be trusted like a common one.
    first = train(labelled=labelled, word_lists=[listed], known_from=8)
    # Made-up names leave it too ready to join rare characters, which the treebank alone corrects.
    return train(base=first, epochs=3, margin=50)
