"""How the models in this folder were made, with wordclass as of commit 51dc61e.

They stand for files that users have, so neither they nor ``expected.json`` are ever renewed.
The corpora are drawn from the small grammars below.
"""

import json
import lzma
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import wordclass
from wordclass.perceptron.features import FeatureSet

# A class is named UPOS:XPOS or by its one tag, and perhaps a number. In a pattern, a class with
# a ? after it may be left out.
ENGLISH = {
    "DET:DT": "the the the a this that",
    "ADJ:JJ": "old light green quiet well-built last",
    "NOUN:NN": "boat light watch fish book harbour rope painting map",
    "NOUN:NNS": "boats watches fish books sailors maps ropes",
    "PROPN:NNP": "Vale Tom Imogen Green",
    "PROPN:NNP:1": "Dr. Mr.",
    "PRON:PRP": "they you we",
    "VERB:VBP": "watch fish book light have paint like",
    "VERB:VBZ": "watches books has paints likes maps",
    "VERB:VBG": "painting fishing watching",
    "AUX:VBP": "are",
    "ADP:IN": "of with like near",
    "SCONJ:IN": "that because",
    "ADV:RB": "slowly often last",
    "NUM:CD": "2 15 300 two",
    "CCONJ:CC": "and",
    "PUNCT:.": ". . . ! ?",
}
ENGLISH_PATTERNS = [
    "PRON:PRP ADV:RB? VERB:VBP DET:DT ADJ:JJ? NOUN:NN PUNCT:.",
    "DET:DT ADJ:JJ? NOUN:NN VERB:VBZ NUM:CD? NOUN:NNS ADV:RB? PUNCT:.",
    "PROPN:NNP:1? PROPN:NNP VERB:VBZ DET:DT NOUN:NN ADP:IN NOUN:NNS PUNCT:.",
    "NOUN:NNS CCONJ:CC NOUN:NNS AUX:VBP VERB:VBG SCONJ:IN PRON:PRP VERB:VBP PUNCT:.",
]
FRENCH = {
    "DET": "le la un une",
    "DET:DET:1": "l'",
    "NOUN": "port pêche ferme voile bateau porte marin",
    "NOUN:NOUN:1": "eau île ancre",
    "NOUN:NOUN:2": "M. Mme.",
    "PROPN": "Roux Léa",
    "PRON": "il elle",
    "PRON:PRON:1": "le la",
    "VERB": "pêche ferme porte voit répare",
    "ADJ": "calme ferme bleu-vert",
    "PUNCT": ". . !",
}
FRENCH_PATTERNS = [
    "DET NOUN ADJ? VERB DET:DET:1 NOUN:NOUN:1 PUNCT",
    "PRON PRON:PRON:1? VERB PUNCT",
    "NOUN:NOUN:2 PROPN VERB DET NOUN ADJ? PUNCT",
]
CHINESE = {
    "r": "我们 他们 她 这里",
    "t": "今天 明年 3月",
    "d": "已经 也 不",
    "v": "研究 发行 喜欢 参观 学习 开发 看",
    "vn": "研究 发行 学习 开发",
    "n": "图书馆 地图 研究生 生命 书 码头 学生 计划 机器",
    "a": "新 旧 美丽",
    "u": "的",
    "ns": "青岛 广东",
    "w": "。 。 ！",
}
CHINESE_PATTERNS = ["r t? d? v a? n w", "ns u n d? v vn n w", "n v a u n w"]

# Given words, known and unseen, and then raw text. The English and French texts end with a gap
# on which a learnt sentence model and the rules differ.
EN = (
    [
        "They watch the light boat .",
        "The watch books 15 fish last !",
        "Dr. Zorbo quickly repainted that well-worn Watch near 42 jetties",
        "sailors like Green are fishing because you book Привет",
    ],
    "Dr. Vale watches the well-built boat. They don't fish! we like the map. "
    "They watch the 2. we fish",
)
FR = (
    ["Le marin ferme la porte .", "Elle la porte !", "M. Dubois regardait l' étoile ferme"],
    "M. Roux répare l'ancre bleu-vert. Elle la porte! Il voit l'eau. elle la porte.",
)
ZH = (
    ["我们 研究 发行 计划 。", "他們 參觀 圖書館 ！", "小林 ３月 修理 美丽 的 渔船"],
    "我们今天参观新图书馆。他們３月研究舊地圖！青岛的研究生也喜欢开发计划。",
)
BOTH = (EN[0] + ZH[0], f"{EN[1]}\n\n{ZH[1]}")


def sentences(classes, patterns, count):
    generator = random.Random(count)
    for _ in range(count):
        names = generator.choice(patterns).split()
        names = [name.rstrip("?") for name in names if name[-1] != "?" or generator.random() < 0.5]
        words = [generator.choice(classes[name].split()) for name in names]
        words[0] = words[0][0].upper() + words[0][1:]
        yield [(word, name.split(":")) for word, name in zip(words, names, strict=True)]


def pairs(*grammar):
    return [[(word, tags[0]) for word, tags in each] for each in sentences(*grammar)]


def conllu(path, count):
    with path.open("w", encoding="utf-8") as file:
        for each in sentences(ENGLISH, ENGLISH_PATTERNS, count):
            for i, (word, (upos, xpos, *_)) in enumerate(each, 1):
                misc = "SpaceAfter=No" if i == len(each) - 1 else "_"
                file.write(f"{i}\t{word}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t{misc}\n")
            file.write("\n")
    return path


def taggers(folder):
    train = wordclass.train
    english, dev = conllu(folder / "train.conllu", 320), conllu(folder / "dev.conllu", 150)
    few = conllu(folder / "few.conllu", 40)
    chinese = pairs(CHINESE, CHINESE_PATTERNS, 120)
    own = FeatureSet(("", "lower+0", "suffix2+0", "shape+1", "label-1"), ("lower-1 lower+0",), 30)

    def named(name, tagger):
        tagger.save(folder / f"{name}.wcm")
        return wordclass.load(folder / f"{name}.wcm")

    en, zh = named("english", train(english, dev=dev)), named("chinese", train(chinese))
    yield "perceptron-full", en, EN
    yield "perceptron-basic", train(english, features="basic", segmenter="none", tags="xpos"), EN
    yield "perceptron-custom", train(few, features=own, tags="upos"), EN
    yield "perceptron-labelled", train(few, labelled=[dev], max_weights=1500), EN
    brand = [[("Zorbo", "BRAND"), ("paints", "VBZ"), ("jetties", "NNS"), (".", ".")]]
    yield "perceptron-tuned", train(brand, base=en), EN
    for order in (2, 3):
        for smoothing in ("interpolated", "add-one"):
            hmm = train(few, "hmm", order=order, smoothing=smoothing)
            yield f"hmm-{order}-{smoothing}", hmm, EN
    yield "unigram", train(few, "unigram"), EN
    french = pairs(FRENCH, FRENCH_PATTERNS, 320)
    yield "french", train(french), FR
    yield "french-rules", train(french[:40], "hmm"), FR
    yield "chinese", zh, ZH
    boats = [[("小林", "nr"), ("修理", "v"), ("渔船", "n"), ("。", "w")]]
    yield "chinese-tuned", train(boats, base=zh), ZH
    yield "chinese-no-segmenter", train(chinese[:40], segmenter="none"), (ZH[0], " ".join(ZH[0]))
    entries = {"Zorbo": "brand", "light": "NN", "fish": "VERB", "Dr. Vale": None}
    yield "dictionary", train(few, "hmm").with_dictionary(entries), EN
    both = wordclass.Tagger(*en.models, *zh.models).with_dictionary({**entries, "图书馆": False})
    yield "two-models", both.with_dictionary({"究生也": "nz"}, force=True), BOTH


def record(path, given, text):
    tagger = wordclass.load(path)
    info = [sys.executable, "-m", "wordclass", "info", "--json", "--model", path]
    card = json.loads(subprocess.check_output(info))
    docs = [tagger.tag_words(sentence.split()) for sentence in given]
    return {
        "cards": card.get("models", [card]),
        "given": [[d.words, d.tags, d.upos, [round(c, 6) for c in d.confidences]] for d in docs],
        "text": text,
        "sentences": [sentence.words for sentence in tagger.tag(text).sentences],
    }


def main(output):
    lines = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, tagger, inputs in taggers(Path(scratch)):
            path = Path(scratch, f"{name}.wcm")
            tagger.save(path)
            (output / f"{name}.wcm.xz").write_bytes(lzma.compress(path.read_bytes()))
            lines.append(f'"{name}": {json.dumps(record(path, *inputs), ensure_ascii=False)}')
    (output / "expected.json").write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
