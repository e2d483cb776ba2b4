from wordclass.language.word_roles cimport Rules
from wordclass.language.shapes cimport Piece
from wordclass.sentences.rules cimport Gap

cdef int note_length(unsigned int* text, Piece* piece) noexcept nogil
cdef bint is_item_number(Rules rules, Gap* gap) noexcept nogil
