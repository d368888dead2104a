"""Measurements of quality and speed. Each takes the folder of benchmark data as an argument."""
