"""Lessons: what a lesson file says, and the facts that it may ask of a run."""
