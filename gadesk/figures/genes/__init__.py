"""Rows of genes: the population grid, and the step in hand."""
