"""Finds patterns of tokens in a ``Doc``, in time that grows only as the ``Doc`` does.

``pattern`` reads the token part of CQL, and ``values`` the regular expressions inside it. Both use
the grammar in ``syntax``, from which ``automaton`` makes the states that ``scanning`` runs.
"""
