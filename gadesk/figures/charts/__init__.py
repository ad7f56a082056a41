"""The line chart and its parts: axes, ticks, curves and their names."""
