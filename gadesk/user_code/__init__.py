"""A user's functions as a problem and as operators, called with plain values."""
