"""A problem's own picture: its backdrop, and the individuals on it."""
