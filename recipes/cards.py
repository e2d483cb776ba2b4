"""What the bundled models' cards say besides the figures that training and scoring supply."""

TEST_SETS = {
    "en": {"EWT test": "en_ewt/test.conllu.xz", "GUM dev": "en_gum/dev.conllu.xz"},
    "zh": {
        "People's Daily test": "zh_pd98/test.txt.xz",
        "GSDSimp test": "zh_gsdsimp/test.conllu.xz",
    },
    "zh-ud": {"GSDSimp test": "zh_gsdsimp/test.conllu.xz"},
}


def model_labelled(teacher):
    return {
        "name": "public text",
        "labels": f"by {teacher}, fine-tuned on the treebank's train split; no person checked them",
        "licence": "each source's own, much of it CC BY-SA",
    }


CHINESE_COPIES = {"name": "copies of the above with ASCII punctuation, and single words"}
CHINESE_RESOURCES = [
    "word list: jieba's dictionary, by Sun Junyi (MIT)",
    "word lists: THUOCL, by Tsinghua NLP (MIT)",
    "Traditional to Simplified characters: OpenCC (Apache-2.0)",
]
CHINESE_WEAKNESSES = [
    "Unseen names and new words are sometimes cut in two, or joined to a neighbour.",
    "Classical Chinese, Cantonese and most internet slang are not in the training data.",
]

CARDS = {
    "en": {
        "description": "English: Penn tags as UD English-EWT uses them, and Universal tags",
        "licence": "CC BY-SA 4.0",
        "training_data": [
            {
                "name": "UD English-EWT 2.16, train split",
                "credit": "Silveira, Dozat, Manning, Schuster and others",
                "licence": "CC BY-SA 4.0",
            },
            model_labelled("roberta-base"),
            {"name": "copies of the above: recased, retokenised, reworded, and single words"},
        ],
        "weaknesses": [
            "It takes some imperatives for nouns, above all verbs that are seldom used so.",
            "It saw no tweets, and is much less accurate on them until it is fine-tuned.",
            "Common and proper nouns are confused most, above all in headlines and lower case.",
        ],
    },
    "zh": {
        "description": "Chinese: Peking University's words and tags, with people's names whole",
        "licence": (
            "Not an open licence: People's Daily was released free for research, with no licence "
            "text. zh-ud is the clearly licensed Chinese model."
        ),
        "names": "joined",
        "training_data": [
            {
                "name": "People's Daily, January 1998, first 80% of the lines",
                "credit": (
                    "Peking University's Institute of Computational Linguistics, Fujitsu R&D, "
                    "People's Daily"
                ),
                "licence": "released free for research; no licence text",
            },
            model_labelled("bert-base-chinese"),
            {
                "name": (
                    f"{CHINESE_COPIES['name']}; People's Daily with names in two parts; "
                    "clauses with a word replaced by a listed or made-up one"
                )
            },
        ],
        "resources": [
            *CHINESE_RESOURCES,
            "words and their classes: CC-CEDICT, by MDBG and its contributors (CC BY-SA 4.0)",
            "modern words and brands: a list that a language model wrote; no person checked it",
            "Universal tags: UD Chinese-GSD's train split, by Google, Qi and Yasuoka "
            "(CC BY-SA 4.0), and the public text as labelled for zh-ud",
        ],
        "weaknesses": [
            "Verbs (v) and their use as nouns (vn) are confused most.",
            "Universal tags are chosen after PKU's, so a wrong tag mostly means a wrong one.",
            *CHINESE_WEAKNESSES,
        ],
    },
    "zh-ud": {
        "description": "Chinese: Universal Dependencies' words and Universal tags",
        "licence": "CC BY-SA 4.0",
        "training_data": [
            {
                "name": "UD Chinese-GSD, train split, in Simplified characters",
                "credit": "Google; Qi and Yasuoka",
                "licence": "CC BY-SA 4.0",
            },
            model_labelled("bert-base-chinese"),
            CHINESE_COPIES,
        ],
        "resources": CHINESE_RESOURCES,
        "weaknesses": [
            "Its words are short: a suffix such as 馆 in 图书馆 is a word of its own.",
            "Nouns, proper nouns and verbs are confused most.",
            *CHINESE_WEAKNESSES,
        ],
    },
}
