"""gadesk: genetic algorithms, one decision at a time."""
