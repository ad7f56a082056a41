"""Cities, points and items, read from files as people save them."""

from gadesk.files.data.reader import Reading, read_data, read_tour

__all__ = ["Reading", "read_data", "read_tour"]
