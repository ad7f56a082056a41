"""What is said of the step on screen."""
