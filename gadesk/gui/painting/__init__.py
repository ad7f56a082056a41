"""QPainter code that Watch, Present and the exports share."""
