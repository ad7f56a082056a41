"""The Compare page: the same question over many seeds."""
