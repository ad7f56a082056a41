"""Pictures and slides, drawn by the same views as the window."""
