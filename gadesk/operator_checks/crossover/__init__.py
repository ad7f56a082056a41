"""The checks of a crossover."""
