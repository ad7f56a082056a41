"""One file a view. Each is handed a frame and draws it."""
