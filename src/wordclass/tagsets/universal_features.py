"""The morphological features of Universal Dependencies, and what their values mean."""

from __future__ import annotations

from functools import lru_cache

__all__ = ["describe", "normalised"]

# Each feature's meaning, then its values: the name, the meaning and any examples in brackets.
_FEATURES = {
    "Abbr": ("abbreviation", "Yes shortened in writing (Mr., etc.)"),
    "Animacy": ("animacy", "Anim animate; Inan inanimate; Hum human; Nhum animate but not human"),
    "Aspect": (
        "aspect",
        "Imp imperfective, not completed; Perf perfective, completed; Prog in progress; "
        "Hab habitual; Iter repeated; Prosp about to happen",
    ),
    "Case": (
        "case",
        "Nom nominative, of a subject (she); Acc accusative, of an object (her); Gen genitive, of "
        "an owner (my); Dat dative, to or for; Voc vocative, in address; Ins instrumental, by "
        "means of; Loc locative, at a place; Abl ablative, from; Erg ergative, of a transitive "
        "verb's subject; Abs absolutive, of an object or an intransitive verb's subject; "
        "Par partitive, some of; Ess essive, in the state of; Tra translative, becoming; "
        "Com comitative, together with; Abe abessive, without; Ine inessive, inside; "
        "Ill illative, into; Ela elative, out of; Add additive, into; Ade adessive, at or on; "
        "All allative, towards; Sup superessive, on top of; Sub subessive, under, and formerly "
        "sublative, onto; Sbl sublative; Spl superlative, onto; Del delative, off; Lat lative, "
        "to; Per perlative, along; Tem temporal, at a time; Ter terminative, as far as; "
        "Cau causative, because of; Ben benefactive, for the sake of; Dis distributive, for each; "
        "Cns considerative, in exchange for; Cmp comparative, than; Equ equative, like",
    ),
    "Clusivity": ("clusivity of 'we'", "In with the listener; Ex without the listener"),
    "Definite": (
        "definiteness",
        "Def definite (the); Ind indefinite (a); Spec specific but indefinite; Cons construct "
        "state, before an owner; Com complex",
    ),
    "Degree": (
        "degree",
        "Pos positive (big); Cmp comparative (bigger); Sup superlative (biggest); Abs absolute "
        "superlative, extremely; Equ equative, as much as; Dim diminutive; Aug augmentative",
    ),
    "Deixis": (
        "distance from the speaker",
        "Prox near; Med neither near nor far; Remt far; Nvis out of sight; Abv above; Bel below; "
        "Even at the same level",
    ),
    "Evident": ("source of the knowledge", "Fh first hand; Nfh not first hand"),
    "ExtPos": ("the Universal tag of the fixed phrase that this word opens, as in 'of course'", ""),
    "Foreign": ("foreign word", "Yes from another language"),
    "Gender": ("gender", "Masc masculine (he); Fem feminine (she); Neut neuter (it); Com common"),
    "Mood": (
        "mood",
        "Ind indicative, a statement (she goes); Imp imperative, an order (go!); Sub subjunctive "
        "(if I were); Cnd conditional; Pot potential; Jus jussive; Prp purposive; Qot quotative; "
        "Opt optative, a wish; Des desiderative; Nec necessitative; Int interrogative; "
        "Irr irrealis; Adm admirative",
    ),
    "NounClass": ("the noun class, numbered within a language family", ""),
    "Number": (
        "number",
        "Sing singular (cat); Plur plural (cats); Ptan plural in form only (scissors); Dual two; "
        "Tri three; Pauc a few; Grpa greater paucal; Grpl greater plural; Inv inverse; "
        "Count the plural after a numeral; Coll collective or mass",
    ),
    "NumForm": (
        "how a number is written",
        "Word in letters (four); Digit in digits (4); Roman in Roman numerals (IV); Combi in "
        "digits and letters (4th)",
    ),
    "NumType": (
        "kind of numeral",
        "Card cardinal (three); Ord ordinal (third); Mult how many times (twice); Frac fraction "
        "(half, 0.5); Sets number of sets; Dist distributive, so many each; Range a range",
    ),
    "Person": (
        "person",
        "1 first, the speaker (I); 2 second, the listener (you); 3 third, any other (she, goes); "
        "0 impersonal; 4 a further third",
    ),
    "Polarity": ("polarity", "Pos affirmative (yes); Neg negative (not)"),
    "Polite": ("politeness", "Infm informal; Form formal; Elev raising the other; Humb humble"),
    "Poss": ("possessive", "Yes names an owner (my, whose)"),
    "PronType": (
        "kind of pronoun or determiner",
        "Prs personal (I, my); Art article (the); Dem demonstrative (this); Int interrogative "
        "(who?); Rel relative (the one who); Ind indefinite (some); Neg negative (nobody); "
        "Tot total (all); Rcp reciprocal (each other); Emp emphatic (I myself); Exc exclamative "
        "(what a day!)",
    ),
    "Reflex": ("reflexive", "Yes refers back to the subject (herself)"),
    "Style": (
        "style",
        "Arch archaic (thou); Rare rare; Form formal; Coll colloquial (ya); Vrnc vernacular "
        "(goin'); Slng slang; Expr expressive (sooo); Vulg vulgar",
    ),
    "Tense": (
        "tense",
        "Pres present (goes); Past past (went); Fut future; Imp imperfect; Pqp pluperfect",
    ),
    "Typo": ("misspelling", "Yes misspelt (teh)"),
    "VerbForm": (
        "form of a verb",
        "Fin finite (she goes); Inf infinitive (to go); Part participle (gone, is going); "
        "Ger gerund (enjoys going); Conv converb, a verbal adverb; Sup supine; Gdv gerundive; "
        "Vnoun verbal noun",
    ),
    "Voice": (
        "voice",
        "Act active; Pass passive (was seen); Mid middle; Cau causative; Rcp reciprocal; "
        "Antip antipassive; Dir direct; Inv inverse; Bfoc beneficiary focus; Lfoc location focus",
    ),
}
_LAYERS = {"psor": "possessor", "psed": "thing possessed", "subj": "subject", "obj": "object"}


def describe(bundle: str) -> list[tuple[str, str, str]]:
    """The name, meaning and examples of each feature in a bundle, or of every value of a feature.

    Nothing is returned if one of the features is unknown.

    >>> describe("number[psor]=plur")
    [('Number[psor]=Plur', 'number of the possessor: plural', 'cats')]
    """
    names, rows = {name.lower(): name for name in _FEATURES}, []
    for part in bundle.split("|"):
        layered, _, wanted = part.strip().partition("=")
        given, bracket, layer = layered.partition("[")
        if (name := names.get(given.lower())) is None:
            return []
        topic, listed = _FEATURES[name]
        if layer:
            topic += f" of the {_LAYERS.get(layer[:-1], layer[:-1])}"
        values = [each.partition(" ")[::2] for each in listed.split("; ") if each]
        by_name = {value.lower(): (value, meaning) for value, meaning in values}
        if wanted or not values:
            other = "a value of the treebank's own" if values else ""
            values = [by_name.get(each.lower(), (each, other)) for each in wanted.split(",")]
        for value, text in values:
            meaning, _, examples = text.removesuffix(")").partition(" (")
            feature = f"{name}{bracket}{layer}={value}".removesuffix("=")
            rows.append((feature, f"{topic}: {meaning}".removesuffix(": "), examples))
    return rows


@lru_cache(maxsize=1 << 12)
def normalised(bundle: str) -> str:
    """Features in CoNLL-U's order, and the universal ones in their own letter case.

    >>> normalised("number=plur | Case=Nom"), normalised("sg|nom")
    ('Case=Nom|Number=Plur', 'sg|nom')
    """
    parts = ["=".join(map(str.strip, part.split("="))) for part in bundle.split("|")]
    if not all("=" in part for part in parts):
        return bundle
    named = [rows[0][0] if len(rows := describe(part)) == 1 else part for part in parts]
    return "|".join(sorted(named, key=str.lower))
