"""OntoLearn Reloaded (Velardi, Faralli and Navigli 2013, Computational Linguistics 39:3).

Graphs are networkx's, with terms' keys as nodes and edges from hypernym to hyponym, as in the paper.
"""
