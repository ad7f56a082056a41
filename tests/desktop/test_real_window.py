"""The program as a person meets it: its own process, an X display, and real key presses."""

import os
import shutil
import subprocess
import sys
import time

import pytest

DISPLAY = os.environ.get("GADESK_TEST_DISPLAY")
pytestmark = pytest.mark.skipif(
    not (DISPLAY and shutil.which("xdotool")),
    reason="Needs xdotool, and a spare X display named in GADESK_TEST_DISPLAY.",
)


def test_step_toggle_and_run_to_the_secret(tmp_path):
    environment = os.environ | {"DISPLAY": DISPLAY, "QT_QPA_PLATFORM": "xcb"}
    environment |= {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}

    def xdotool(*arguments):
        command = ["xdotool", *arguments]
        return subprocess.check_output(command, env=environment, text=True, timeout=60).strip()

    def wait_for_title(ending):
        deadline = time.monotonic() + 60
        while not (title := xdotool("getwindowname", window)).endswith(ending):
            assert time.monotonic() < deadline, title
            time.sleep(0.05)

    command = [sys.executable, "-m", "gadesk", "blackbox", "--seed", "1"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as program:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "Black box").split()[0]
            xdotool("windowfocus", "--sync", window)
            wait_for_title("generation 0 – gadesk")
            xdotool("key", "Right", "Next", "e", "s", "shift+Right", "s", "e", "ctrl+Right")
            wait_for_title("generation 1 – gadesk")
            xdotool("key", "space")
            wait_for_title("solved in generation 11 – gadesk")
            xdotool("key", "ctrl+q")
            assert program.wait(60) == 0
        finally:
            program.kill()
        assert "Traceback" not in program.stderr.read()
