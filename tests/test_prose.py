"""Words and sentences of real prose, for which the bundled models' lexicons are the evidence."""

import pickle

import pytest

import wordclass


def check(marked, tagger=None):
    doc = (tagger or wordclass.load()).tag(marked.replace("¦", ""))
    assert [sentence.text for sentence in doc.sentences] == [s.strip() for s in marked.split("¦")]


@pytest.mark.parametrize(
    "marked",
    [
        "**Do it.** ¦Then rest. ¦*Is it done?* ¦_Yes._ ¦__Good.__ ¦***Go!*** ¦**Next** we eat.",
        "_“Come in.”_ ¦She came. ¦“_Never!_” cried he. ¦~~It is old.~~ ¦Use `this.` ¦Then stop.",
        "It is widely used.4 ¦Side effects are rare.12,13 "
        "¦Most pass.5–7 ¦Few last.² ¦So it goes.† ¦No.",
        "He called it “fine.”3 ¦Others did not.1,2,5 ¦Is it true?7 ¦We doubt it.* ¦Nobody knows.",
        "It fell.[a] ¦It rose.[dubious – discuss] ¦Who saw it?[who?] "
        "¦None did.[^2] ¦So it is.[1]: 23",
        "It has two schools. [citation needed] ¦Both are old.(3) "
        "¦One is shut.[12][note 1] ¦It is red.",
        "Few do.4, 5 ¦It is so.[3]: 45 ¦[Read it.](https://example.org/a) ¦Go.&nbsp;¦Then rest.",
        "See p.12 of the book, or No.4 Dock and Fig.3 Left, for version 2.4 Beta.",
    ],
)
def test_a_mark_after_a_stop_hides_no_sentence_end(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It was upheld in Cole v. Ward, 12 F.4th 77 (2d Cir. 2021). ¦We follow it.",
        "See 410 S. Ct. 113, and Roe v. Low, 5 Wash. App. 12 (Tex. Crim. App. 1999).",
        "This is barred by Cal. Civ. Code § 1542 and Fed. R. Evid. 702. ¦The judge agreed.",
        "It is set out in N.Y. Gen. Bus. Law § 349 and 85 Fed. Reg. 1234.",
        "It appeared in J. Biol. Chem. 270, 101 and in Phys. Rev. Lett. 12 last year.",
        "It was in Proc. Natl. Acad. Sci. USA and in Mol. Cell. Biol. as well.",
        "The counts are in Suppl. Table 2 and Supp. Fig. 4. ¦They are small.",
        "It follows from Thm. 3 and Prop. 2.1, as in Alg. 1 and Def. 4.",
        "Read Isa. 53:5, Phil. 4:13 and 2 Tim. 3:16 tonight. ¦Then read Deut. 6:4 and Heb. 11:1.",
        "We read The Castle (trans. Willa Muir) and saw Alien (dir. Ridley Scott).",
        "The single (feat. The Roots) came out with a remix (orig. by Nina Vale).",
        "They thanked Pfc. Jones, Ofc. Diaz and Det. Harris for it.",
        "The Rt. Hon. Ann Lee met Assoc. Prof. Wu and Amb. Rice there.",
        "She left the Inst. of Tech. for the Sch. of Mgmt. in the spring.",
        "The mfr. says that the avail. sizes are few, and the recomm. dose is low.",
        "Turn left on Ocean Pkwy. and stop at the Med. Ctr. near the river.",
        "It is run by the Intl. Conf. on Comp. Vision and the Amer. Math. Soc. together.",
        "It is old. ¦See id. at 461, and Mass. Gen. Laws ch. 93 (est. pop. 4,000).",
        "It was 5 mos. ago that I paid Rs. 500 for 3 pcs. of cloth.",
    ],
)
def test_an_unlisted_abbreviation_ends_no_sentence(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "I met Matt. ¦20 people came. ¦We flew to Rome. "
        "¦1996 was a good year. ¦I like Bob. ¦he is fun.",
        "Ask Tom. ¦Dr. Li is away. ¦We saw Okafor. "
        "¦Fig. 2 shows him. ¦Call Jim. ¦J. K. Rowling did.",
        "It was a great feat. ¦Mira agreed. ¦They sell PCs. "
        "¦Eileen buys them. ¦Thanks Tim. ¦9:30 am is fine.",
        "The diet lacked vitamin C. ¦Oranges helped. ¦Take exit B. ¦Traffic is light there.",
        "I wear size L. ¦Fits well. ¦He has hepatitis B. "
        "¦Doctors are hopeful. ¦Solve for X. ¦Answers vary.",
        "We went with Plan B. ¦Luckily, it worked. ¦See Appendix A. ¦Results are mixed.",
        "She got an A. ¦Everybody was pleased. ¦It is written in C. ¦Programs run fast.",
        "It is made in the U.S. ¦Prices are high. ¦We open at 9 a.m. ¦Tickets are free.",
        "The author J. Baker met George W. Bush, Michael J. Fox and the poet T. Young there.",
        "The U.S. Government has an office in Ft. Worth and another by the U.S. Army base.",
    ],
)
def test_a_name_or_a_letter_can_end_a_sentence(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Pack these: 1. a hat, 2. a map; 3. some water and 4. a torch. ¦Then go.",
        "You must 1. sign, 2. date and 3. post it. ¦We chose 1. Paris, 2. Rome or 3. Oslo.",
        "The options are: a. stay, b. leave or c. wait. ¦We need i. time, ii. money and iii. luck.",
        "Steps: 1. Open the lid. ¦2. Add water. ¦3. Wait.",
        "We have I. Welcome, II. Budget, III. Close. ¦Pick A. Fish, B. Rice or C. Soup today.",
        "He got an A. ¦She got a B. ¦They were glad. ¦It was Malcolm X. ¦Everybody listened.",
        "It has two aims: 1. to inform 2. to amuse.",
        "He is in grade 1. ¦She is in grade 2. ¦They won by 3 to 1. "
        "¦We lost by 3 to 2. ¦It was sad.",
        "Alas! either he goes or I do. ¦But, oh! how it hurt. "
        "¦“Good God! what is it?” ¦Nobody knew.",
        "He left. ¦'Tis true. ¦’Twas late.",
        "我会用Excel2019.¦他只会用Word.¦我用iPhone.¦你呢?",
        "1.关闭电源，2.打开后盖，再请Dr.王和Prof.李看J.K.罗琳的书。",
    ],
)
def test_items_and_cries(marked):
    check(marked)


@pytest.mark.parametrize(
    "path",
    [
        *("/etc/hosts", "/var/log/", "~/.bashrc", "./run.sh", "../lib/a-b_c", "src/app/main.py"),
        *(r"C:\Tools\x.dll", "D:/games", r"\\server\share", r"docs\a.txt", "/usr/lib/libc.so.6"),
        *("$HOME/bin/tool", r"%APPDATA%\Code", ".git/config", "/var/log/*.gz"),
        r"HKLM\Software\App",
    ],
)
def test_a_path_is_one_token(path):
    words = wordclass.load().tokenize(f'Open {path}, ({path}) or "{path}" in {path}. Go')
    assert words == ["Open", path, ",", "(", path, ")", "or", '"', path, '"', "in", path, ".", "Go"]


def test_other_slashes_are_cut():
    words = wordclass.load().tokenize("he/she/it and/or $5/kg /s 1/2/ x")
    assert " ".join(words) == "he / she / it and / or $ 5 / kg / s 1 / 2 / x"


@pytest.mark.parametrize("tag", [None, "NNP"])
def test_a_dictionary_entry_stops_a_sentence_end(tag):
    marked = "We met Comandante. Reyes at Banco Limitada. ¦It was shut. ¦Ask Comandante. The Elder."
    check(
        marked, wordclass.load().with_dictionary(dict.fromkeys(["Comandante.", "Limitada."], tag))
    )
    check("I read the Wham! Fan club letter.", wordclass.load().with_dictionary({"Wham!": tag}))
    check("Banco Limitada.\n¦Bar", wordclass.load().with_dictionary({"Limitada.": tag}))


COMPOUNDS = (
    "A wooden-legged man's can't-miss 3-day mother-in-law--she read 10-20 - a COVID-19 tale."
)
WHOLE = (
    "A wooden-legged man 's can't-miss 3-day mother-in-law -- she read 10 - 20 - a COVID-19 tale ."
)


def test_hyphens_can_be_kept(tmp_path):
    tagger = wordclass.load(keep_hyphens=True)
    wordclass.load("en", keep_hyphens=True).save(tmp_path / "whole.wcm")
    wordclass.load("en").save(tmp_path / "plain.wcm")

    assert tagger.tag(COMPOUNDS)[1][:3] == ("wooden-legged", "JJ", "ADJ")
    assert len(pickle.dumps(tagger)) < 1000
    for each in (
        tagger,
        pickle.loads(pickle.dumps(tagger)),
        tagger.with_dictionary({"tale": None}),
        wordclass.load(tmp_path / "whole.wcm"),
        wordclass.load(tmp_path / "plain.wcm", keep_hyphens=True),
    ):
        assert each.tokenize(COMPOUNDS) == WHOLE.split()
    assert tagger.tag("a well-\nknown govern-\nment").forms == ["a", "well-known", "government"]
    assert wordclass.load().tokenize("wooden-legged") == ["wooden", "-", "legged"]


def test_tis_is_two_words():
    text = "'Tis true, and ‘twas said that ’twill do."
    doc = wordclass.tag(text)
    assert " ".join(doc.words) == "'T is true , and ‘t was said that ’t will do ."
    assert [token.upos for token in doc if token.text[1:] in ("T", "t")] == ["PRON"] * 3
    assert [
        token["tag"] for token in wordclass.load().explain(text).to_dict()["tokens"]
    ] == doc.tags
