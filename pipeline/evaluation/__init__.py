"""How good a taxonomy is: by people's judgments of a sample, or against a gold standard."""
