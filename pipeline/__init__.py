"""Text in, proposals out. Plain data and functions, with no Django."""
