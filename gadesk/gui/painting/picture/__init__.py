"""Painting a problem's own picture."""
