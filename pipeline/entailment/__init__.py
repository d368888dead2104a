"""TE/ASE (Szpektor, Tanev, Dagan and Coppola 2004): the other ways in which a corpus says what a verb says.

`indexing` reads the corpus once, and `learning` then answers for any pivot from the index alone.
"""
