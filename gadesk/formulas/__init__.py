"""Typed formulas and ranges: from text to tokens, to a tree, to a function and its picture."""
