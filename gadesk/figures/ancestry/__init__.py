"""The figures of Ancestry."""
