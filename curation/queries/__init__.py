"""Reads that views, actions and commands share."""
