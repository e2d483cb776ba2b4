"""How the segmenters of ``zh`` and ``zh-ud`` are trained."""

from pathlib import Path

from wordclass.files import open_text
from wordclass.language.folding import folding_for
from wordclass.readers.corpus import as_corpus
from wordclass.training.corpus_edits import join_names
from wordclass.training.segmenter import train_segmenter

# The treebank, the model-labelled text, and how many of its words: the benchmarks use the rest.
CORPORA = {
    "zh": ("zh_pd98/train.txt.xz", "model_labelled/zh.txt.xz", 13_000_000),
    "zh-ud": ("zh_gsdsimp/train.conllu.xz", "model_labelled/zh_ud.txt.xz", 13_800_000),
}
# The lists' rarest entries are mostly phrases, and lower the accuracy.
LEAST_FREQUENCY = {"jieba_dict.txt.xz": 4, "THUOCL_*.txt.xz": 10}
# Past these, accuracy on the dev splits hardly rises.
MOST_SLOTS = {"zh": 300_000, "zh-ud": 500_000}


def word_list(path, least_frequency):
    with open_text(path, None) as file:
        for word, frequency, *_ in (fields for line in file if len(fields := line.split()) > 1):
            if frequency.isdigit() and int(frequency) >= least_frequency:
                yield word


def segmenter(name, data_folder, on_progress=None):
    """The segmenter of a bundled model, and the folding that the model must use."""
    treebank_path, labelled_path, limit = CORPORA[name]
    treebank = as_corpus(Path(data_folder, treebank_path))
    labelled = as_corpus(Path(data_folder, labelled_path), limit=limit)
    word_lists = [
        word_list(path, least_frequency)
        for pattern, least_frequency in LEAST_FREQUENCY.items()
        for path in sorted(Path(data_folder, "zh_lexicons").glob(pattern))
    ]
    folding = folding_for(treebank)
    trained = train_segmenter(
        join_names(treebank),
        folding,
        labelled=[labelled],
        word_lists=word_lists,
        most_slots=MOST_SLOTS[name],
        on_progress=on_progress,
    )
    return trained, folding
