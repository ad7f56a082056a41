"""What each view of a run draws."""
