"""Running a user's file in a child process, which can be watched and stopped."""
