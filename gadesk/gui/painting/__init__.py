"""The painter that draws every figure with QPainter."""
