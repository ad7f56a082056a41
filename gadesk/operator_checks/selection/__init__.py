"""The checks of a selection."""
