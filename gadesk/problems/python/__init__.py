"""Problems written in Python by users. Their code only ever runs in a child process."""
