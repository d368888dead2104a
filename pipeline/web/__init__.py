"""Definitions from the Web: the only code that sends anything of a project off the machine."""
