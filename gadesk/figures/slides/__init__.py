"""Whole slides, which arrange the other figures: for Present, lessons and exported slides."""
