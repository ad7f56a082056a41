"""What is built on many generations or many runs."""
