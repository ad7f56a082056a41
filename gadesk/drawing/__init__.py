"""Plain shapes, and the base of the problems that draw themselves. None of it needs Qt."""
