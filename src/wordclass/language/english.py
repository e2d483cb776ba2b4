"""The words that English rules single out. ``rules.pxd`` says what each role means.

Tokens follow the guidelines of UD English-EWT. Every entry is in lower case.
"""

ROLES = {
    "title": """mr mrs ms messrs mme mlle dr drs prof profs capt lt sgt cpl pvt cmdr adm maj brig
        supt insp govs sens reps pres mt vs v cf viz e.g i.e eg ie a.k.a approx attn incl excl""",
    "abbreviation": """etc inc corp ltd bros jr sr esq dept univ assn assoc govt intl natl mfg
        st ave blvd rd ln hwy ft apt ste bldg jan feb apr jun jul aug sep sept oct nov dec
        tue tues thu thur thurs fri oz lb lbs yr yrs hr hrs mins secs sq tsp tbsp pt qt wk wks
        esp misc ext tel ibid et al eds vol vols pp avg appt asst mgr acct pkg qty ph.d b.sc m.sc
        ll.b ll.m ed.d d.phil calif fla ariz colo conn mich minn neb nev okla tenn wis wyo""",
    "capital_abbreviation": """co gen gov sen rep rev col hon fr sec mon wed sat sun mar ed
        mass ill wash miss penn ala ark del ga kan ky la md mo mont ore pa tex va vt ps""",
    "numbering": """no nos nr fig figs art arts ch chap sec sect para p c ca eq eqs ref refs op
        rm pg ver rev est min max temp ex tab mar ed""",
    "prefix": """e x agro ante anti arch bi bio co counter cross cyber de eco ex extra geo hyper
        infra inter intra macro mega meta micro mid mini mis mono multi neo non over pan para peri
        poly post pre pro proto pseudo psycho quasi re retro semi socio sub super trans tri ultra
        un uni vice""",
    "clitic": "s m d ll re ve",
    "clipped": "em til n tis twas bout cos cuz",
    "elided": "y",
    "ending": "st nd rd th s ths",
    "unit": """am pm a p k m b bn mm cm km kg g mg ml l lb lbs oz ft in mi hz khz mhz ghz kb mb gb
        tb kw mw w v x h hr hrs min ms mph c f t sq yr yo""",
    "whole": """w/ w/o w/out b/c b/t n/a c/o a/c l/c us$ a$ c$ hk$ nz$ yahoo! ol' goin' doin'
        nothin' somethin' lovin' comin' gettin' talkin' lookin' uh-huh
        uh-oh uh-uh mm-hm mm-hmm ph.d b.sc m.sc ll.b ll.m ed.d d.phil""",
    "linking": """a an the of to in for with at by from into onto than as and or but nor if whether
        because although whose my your our their its every is are was were be been has have had
        would could should shall very""",
    "opener": """the a an this that these those there here i you he she it we they my your his her
        its our their what who which when where why how if but and so yet however then now also
        in on at for as after before although while since because please do does did is are was
        were can could would should some many most all no not yes one each both thanks thank let
        later today meanwhile everyone nobody nothing""",
    "calendar": """monday tuesday wednesday thursday friday saturday sunday january february march
        april june july august september october november december eastern central pacific""",
    "last_item": "etc",
    "reporting": """said says asked asks cried shouted yelled screamed exclaimed replied answered
        whispered muttered demanded wondered called added inquired snapped""",
}

# Written as one word, tagged as two.
FUSED = """can|not gon|na wan|na got|ta out|ta lem|me gim|me du|nno n|no lot|ta i|m i|ve you|re
    you|ve you|ll they|re they|ve they|ll we|ve he|s she|s that|s there|s what|s here|s it|ll do|nt
    does|nt did|nt ca|nt wo|nt ai|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt could|nt
    would|nt should|nt would|ve could|ve should|ve"""

# These make up a tenth or so of any English text, and next to nothing of other languages.
COMMONEST = "the of and you that with this it was are they have she"
