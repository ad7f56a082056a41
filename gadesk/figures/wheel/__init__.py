"""The roulette wheel, the marbles on it, and the table of chances beside it."""
