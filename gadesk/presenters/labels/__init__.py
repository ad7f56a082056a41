"""The names and meanings of settings, branches, measures and terms."""
