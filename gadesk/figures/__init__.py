"""Figures: data, a box and a font go in, and shapes come out. Nothing here needs Qt."""
