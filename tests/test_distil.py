import random
import subprocess
import sys

import pytest

import wordclass
from wordclass.cli import main
from wordclass.corpus import TagPair
from wordclass.distil import distil, labelling, pipeline
from wordclass.distil.units import UnitLabels, windows
from wordclass.readers.corpus import as_corpus

# The treebank never shows the last word of each list.
ENGLISH = {"D": ["the", "a"], "N": ["dog", "cat", "ice cream", "owl"], "V": ["sees", "eats", "hid"]}
CHINESE = {"r": ["我们", "他"], "v": ["喜欢", "看", "吃"], "n": ["苹果", "书", "香蕉"]}
PIECES = [
    ".",
    "。",
    *" ".join(map(" ".join, ENGLISH.values())).split(),
    *"我们他喜欢看吃苹果书香蕉",
]
# The tiny encoder has learnt, as it were, that these mean the same.
SYNONYMS = {"owl": "dog", "hid": "sees", "吃": "看", "香": "苹", "蕉": "果"}


def sentences(lexicon, count, with_new_words):
    generator = random.Random(count)
    words = {
        tag: [word for word in listed if with_new_words or not SYNONYMS.keys() & {word, *word}]
        for tag, listed in lexicon.items()
    }
    stop = ("." if lexicon is ENGLISH else "。", "w")
    # Tags come in any order, so that context says nothing about a new word.
    return [
        [*((generator.choice(words[tag]), tag) for tag in generator.sample([*words], 3)), stop]
        for _ in range(count)
    ]


def write_text(path, lexicon, count):
    space = " " if lexicon is ENGLISH else ""
    lines = (space.join(word for word, _ in each) for each in sentences(lexicon, count, True))
    path.write_text("\n\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *PIECES]
    numbers = {piece: i for i, piece in enumerate(pieces)}
    transformers.BertTokenizer(numbers).save_pretrained(folder)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    model = transformers.BertModel(
        transformers.BertConfig(
            vocab_size=len(pieces),
            hidden_size=32,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=32,
            max_position_embeddings=20,
        )
    )
    embeddings = model.embeddings.word_embeddings.weight.data.normal_()
    for new, old in SYNONYMS.items():
        embeddings[numbers[new]] = embeddings[numbers[old]]
    model.save_pretrained(folder)
    return folder


class Run:
    """Distils in one folder, notes the progress of each run, and stops one on request."""

    def __init__(self, folder, encoder, lexicon=ENGLISH):
        self.work = folder / "work"
        self.arguments = {
            "treebank": sentences(lexicon, 64, False),
            "texts": write_text(folder / "text.txt", lexicon, 200),
            "teacher": encoder,
            "work": self.work,
            "teacher_epochs": 15,
            "learning_rate": 0.01,
        }

    def __call__(self, stop_at=None, **changes):
        self.steps = {}

        def on_progress(description, done, total):
            self.steps.setdefault(description.split()[0], []).append(done)
            if stop_at and description.startswith(stop_at) and done >= total / 2:
                raise KeyboardInterrupt

        return distil(**{**self.arguments, **changes}, on_progress=on_progress)


@pytest.mark.parametrize("seed", range(20))
def test_windows_label_each_unit_once_with_context_on_both_sides(seed):
    generator = random.Random(seed)
    sizes = [generator.choice([1, 1, 1, 2, 8]) for _ in range(generator.randrange(60))]

    found = list(windows(sizes, 16))

    assert [unit for window in found for unit in window.labelled] == list(range(len(sizes)))
    for read, labelled in found:
        assert set(labelled) <= set(read)
        assert sum(sizes[unit] for unit in read) <= 16
    assert [tuple(window) for window in windows([1] * 12, 8)] == [
        (range(8), range(6)),
        (range(4, 12), range(6, 12)),
    ]


@pytest.mark.parametrize(("lexicon", "space"), [(ENGLISH, " "), (CHINESE, "")])
def test_the_right_classes_give_back_the_treebanks_words(lexicon, space):
    treebank = sentences(lexicon, 20, True)
    labels = UnitLabels(as_corpus(treebank))

    for sentence, example in zip(treebank, labels.examples, strict=True):
        words = labels.words_of(space.join(word for word, _ in sentence), example.classes)
        assert [(word, pair.tag) for word, pair in words] == sentence


def test_a_space_ends_a_chinese_word():
    labels = UnitLabels(as_corpus([[("苹果", "n")]]))
    noun = TagPair(None, "n")

    assert list(labels.words_of("苹果 果", [1, 1, 1])) == [("苹果", noun), ("果", noun)]


@pytest.mark.parametrize("tags", [("NOUN", "NN"), ("NOUN", None), (None, "n"), (None, "X1")])
def test_labelled_text_reads_back_with_the_same_words_and_columns(tags, tmp_path):
    words = ["ice cream", "_", "#", "苹果"]
    path = tmp_path / "labelled.conllu"

    path.write_bytes(labelling.as_conllu([[(word, TagPair(*tags)) for word in words]] * 2))

    corpus = as_corpus(path)
    assert list(corpus.word_lists()) == [words] * 2
    assert (corpus.tag_pairs, corpus.joined) == ([tags], None)
    assert b"\t\t" not in path.read_bytes()


def test_the_model_learns_words_that_only_the_teacher_knew(tmp_path, encoder):
    treebank = tmp_path / "treebank.tsv"
    blocks = ("".join(f"{w}\t{t}\n" for w, t in each) for each in sentences(ENGLISH, 64, False))
    treebank.write_text("\n".join(blocks), encoding="utf-8")
    text, model = write_text(tmp_path / "text.txt", ENGLISH, 200), tmp_path / "my.wcm"
    options = ["--teacher", encoder, "--teacher-epochs", 15, "--learning-rate", 0.01, "-o", model]

    assert main(list(map(str, ["distil", treebank, "--text", text, *options]))) == 0

    held_out = sentences(ENGLISH, 50, True)
    assert wordclass.evaluate(wordclass.load(model), held_out).to_dict()["accuracy"] == 1
    assert wordclass.evaluate(wordclass.train(treebank), held_out).to_dict()["accuracy"] < 1
    assert sorted(tmp_path.iterdir()) == [model, text, treebank]


def test_a_language_without_spaces_learns_new_words_and_their_edges(tmp_path, encoder):
    doc = Run(tmp_path, encoder, CHINESE)().tag("香蕉他吃。")

    assert (doc.words, doc.tags) == (["香蕉", "他", "吃", "。"], ["n", "r", "v", "w"])


def test_a_sentence_longer_than_the_encoder_is_labelled_whole(tmp_path, encoder):
    run = Run(tmp_path, encoder)
    words = ["the", "owl", "hid"] * 100
    (tmp_path / "text.txt").write_text(" ".join([*words, "\x01", "[SEP]", "a" * 500]), "utf-8")
    long = [("a", "D"), ("cat", "N"), ("eats", "V")] * 30

    run(treebank=[*run.arguments["treebank"], long])

    (sentence,) = as_corpus(*run.work.glob("labelled-*"))
    assert sentence[:300] == list(zip(words, "DNV" * 100, strict=True))
    assert "".join(word for word, _ in sentence[300:]).replace(" ", "") == "\x01[SEP]" + "a" * 500


def test_an_interrupted_run_resumes_to_the_same_teacher_and_model(tmp_path, encoder, monkeypatch):
    monkeypatch.setattr("wordclass.distil.tuning.SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(labelling, "PART_CHARACTERS", 500)
    run = Run(tmp_path, encoder)
    run(work=tmp_path / "unbroken").save(tmp_path / "unbroken.wcm")
    every_batch = run.steps["labelling"]

    with pytest.raises(KeyboardInterrupt):
        run(stop_at="fine-tuning")
    with pytest.raises(KeyboardInterrupt):
        run(stop_at="labelling")
    assert run.steps["fine-tuning"] == list(range(16, 31))
    stopped_in = run.steps["labelling"][-1]
    run().save(tmp_path / "resumed.wcm")

    assert "fine-tuning" not in run.steps
    assert run.steps["labelling"] == every_batch[every_batch.index(stopped_in) :] != every_batch
    assert (tmp_path / "resumed.wcm").read_bytes() == (tmp_path / "unbroken.wcm").read_bytes()
    for file in run.work.iterdir():
        assert file.read_bytes() == (tmp_path / "unbroken" / file.name).read_bytes()


def test_work_from_other_inputs_is_not_used(tmp_path, encoder):
    import transformers

    run = Run(tmp_path, encoder)
    run.arguments |= {"teacher_epochs": 1, "teacher": tmp_path / "encoder"}
    model = transformers.AutoModel.from_pretrained(encoder)
    transformers.AutoTokenizer.from_pretrained(encoder).save_pretrained(tmp_path / "encoder")
    model.save_pretrained(tmp_path / "encoder")

    def redone(**changes):
        run(**changes)
        return [step for step in ("fine-tuning", "labelling") if step in run.steps]

    both = redone()
    assert (both, redone()) == (["fine-tuning", "labelling"], [])
    assert redone(seed=1) == redone(learning_rate=0.02) == redone(teacher_epochs=2) == both
    assert redone(treebank=run.arguments["treebank"][:-1]) == both
    write_text(tmp_path / "text.txt", ENGLISH, 199)
    assert redone() == ["labelling"]
    model.embeddings.word_embeddings.weight.data[5] += 1
    model.save_pretrained(tmp_path / "encoder")
    assert redone() == both


def test_faults_are_named_before_the_teacher_is_tuned(tmp_path, encoder):
    run = Run(tmp_path, encoder)
    (tmp_path / "blank.txt").write_text(" \n")
    (tmp_path / "latin.txt").write_bytes(b"the dog\ncaf\xe9\n")

    for changes, message in [
        ({"texts": tmp_path / "blank.txt"}, "blank.txt holds no text"),
        ({"texts": tmp_path / "latin.txt"}, "latin.txt, line 2.*--encoding"),
        ({"texts": tmp_path / "none.txt"}, "cannot read .*none.txt"),
        ({"teacher": tmp_path}, "cannot use .* as a teacher"),
        ({"teacher_epochs": 0}, "from 1, not 0"),
        ({"epochs": 0}, "epochs"),
        ({"work": tmp_path / "no" / "work"}, "cannot make the folder"),
    ]:
        with pytest.raises(wordclass.WordclassError, match=message):
            run(**changes)
        assert "fine-tuning" not in run.steps


def test_a_teacher_with_no_limit_on_its_positions_labels_long_sentences(tmp_path, encoder):
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
    config = transformers.XLNetConfig(
        vocab_size=len(tokenizer), d_model=32, n_layer=1, n_head=2, d_inner=32
    )
    model = transformers.XLNetModel(config)
    model.word_embedding.weight.data.normal_()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "xlnet")
    run = Run(tmp_path, tmp_path / "xlnet")
    words = ["the", "dog", "sees"] * 100
    (tmp_path / "text.txt").write_text(" ".join(words), encoding="utf-8")

    run()

    assert config.max_position_embeddings == -1
    (sentence,) = as_corpus(*run.work.glob("labelled-*"))
    assert list(sentence) == list(zip(words, "DNV" * 100, strict=True))


def pretend_gpus(monkeypatch, count):
    torch = pytest.importorskip("torch")
    found = torch.device("cuda") if count else None
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda check_available: found)
    monkeypatch.setattr(torch.accelerator, "device_count", lambda: count)


@pytest.mark.parametrize(
    ("gpus", "name", "chosen"),
    [(0, "auto", "cpu"), (2, "auto", "cuda"), (2, "cpu", "cpu"), (2, "cuda:1", "cuda:1")],
)
def test_the_teacher_gets_the_device_that_was_asked_for(tmp_path, monkeypatch, gpus, name, chosen):
    pretend_gpus(monkeypatch, gpus)
    pytest.importorskip("transformers")

    def teacher(name, class_count, seed, device):
        raise LookupError(str(device))

    monkeypatch.setattr("wordclass.distil.teacher.Teacher", teacher)

    with pytest.raises(LookupError, match=f"^{chosen}$"):
        Run(tmp_path, "any")(device=name)


@pytest.mark.parametrize(
    ("gpus", "name", "choices"),
    [
        (0, "cuda", "auto, cpu"),
        (0, "", "auto, cpu"),
        *((1, name, "auto, cpu, cuda, cuda:0") for name in ("gpu", "cuda:1", "mps", "meta")),
    ],
)
def test_a_device_that_is_not_there_is_bad_usage(
    tmp_path, monkeypatch, capsys, gpus, name, choices
):
    pretend_gpus(monkeypatch, gpus)
    pytest.importorskip("transformers")
    monkeypatch.chdir(tmp_path)
    unread = ["distil", "none.conllu", "--text", "none.txt", "--teacher", "none", "-o", "my.wcm"]

    assert main([*unread, "--device", name]) == 2

    assert f"no device {name!r} here; choose from {choices}\n" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("step", ["Teacher.__init__", "Teacher.scores", "Teacher.label"])
def test_a_full_gpu_gives_the_remedy_and_the_cpu_goes_on(tmp_path, encoder, monkeypatch, step):
    import torch

    from wordclass.distil.teacher import Teacher

    def fail(*_):
        raise torch.OutOfMemoryError("Tried to allocate 20.00 MiB")

    run, on_any_device = Run(tmp_path, encoder), Teacher.__init__
    with monkeypatch.context() as patch:
        patch.setattr("wordclass.distil.devices.choose_device", lambda _: torch.device("cuda"))
        patch.setattr(Teacher, "__init__", lambda *a: on_any_device(*a[:-1], torch.device("cpu")))
        patch.setattr(f"wordclass.distil.teacher.{step}", fail)
        with pytest.raises(wordclass.WordclassError, match=r"memory on cuda;.* --device cpu"):
            run()

    assert run(device="cpu").tag("the owl hid").tags == ["D", "N", "V"]
    assert ("fine-tuning" in run.steps) == (step != "Teacher.label")


def test_other_allocators_are_heard_and_other_errors_are_not_hidden():
    torch = pytest.importorskip("torch")
    from wordclass.distil.devices import reporting_memory

    def fail_on(device, message):
        with reporting_memory(torch.device(device)):
            raise RuntimeError(message)

    with pytest.raises(wordclass.WordclassError, match="memory on mps; stop other"):
        fail_on("mps", "MPS backend out of memory")
    with pytest.raises(wordclass.WordclassError, match="memory on the CPU; close other"):
        fail_on("cuda", "DefaultCPUAllocator: can't allocate memory")
    with pytest.raises(RuntimeError, match="shapes"):
        fail_on("cuda", "shapes cannot be multiplied")


def test_without_pytorch_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "find_spec", lambda name: None)

    with pytest.raises(wordclass.WordclassError, match=r"pip install 'wordclass\[distil\]'"):
        Run(tmp_path, "any")()


def test_help_does_not_wait_for_pytorch():
    code = "import sys, wordclass.cli.distil; print({'torch', 'transformers'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
