"""The roles that terms play along a hierarchy, by the φ and δ measures of Armano, Fanni and Giuliani."""
