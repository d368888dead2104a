"""The method `combined`: one ranker weighs all the evidence into a confidence for each candidate parent."""
