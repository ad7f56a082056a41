"""What a learner is shown at each step, worked out without Qt."""
