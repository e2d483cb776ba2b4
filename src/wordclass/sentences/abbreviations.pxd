from wordclass.language.usage cimport Usage
from wordclass.language.word_roles cimport Rules
from wordclass.sentences.rules cimport Gap

cdef bint is_unlisted_abbreviation(Rules rules, Usage usage, Gap* gap) noexcept nogil
cdef bint ends_after_abbreviation(Rules rules, Usage usage, Gap* gap) noexcept nogil
