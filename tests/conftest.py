import os

from hypothesis import settings

# Before Qt loads: the tests need no display, except those in desktop/, which start their own Qt.
os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("gadesk", max_examples=8, deadline=None, derandomize=True, database=None)
settings.load_profile("gadesk")
