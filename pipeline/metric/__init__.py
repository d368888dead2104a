"""Yang and Callan (2009), "A metric-based framework for automatic taxonomy induction"."""
