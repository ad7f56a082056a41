"""The checks of a mutation."""
