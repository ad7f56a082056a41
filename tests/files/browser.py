"""Chromium, driven with real keys, clicks and taps."""

import base64
import json
import os
import re
import subprocess
import time
import urllib.request
from contextlib import contextmanager

from PySide6.QtGui import QImage

LAPTOP, PHONE = (1366, 768), (390, 720)
# WebDriver's codes for keys.
SHIFT, CTRL, PAGE_UP, PAGE_DOWN = "\ue008", "\ue009", "\ue00e", "\ue00f"
DOWN, ESCAPE, ALT = "\ue015", "\ue00c", "\ue00a"
END, HOME, LEFT, RIGHT = "\ue010", "\ue011", "\ue012", "\ue014"
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


class Browser:
    """Just enough of WebDriver."""

    def __init__(self, port, chromium, folder):
        self.address, self.folder = f"http://127.0.0.1:{port}/session", folder
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        flags = [*FLAGS, f"--user-data-dir={folder / 'profile'}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        wanted = {
            "goog:chromeOptions": {"binary": chromium, "args": flags},
            "goog:loggingPrefs": {"browser": "ALL"},
        }
        self.address += "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def send(self, path, method="POST", **body):
        request = urllib.request.Request(self.address + path, json.dumps(body).encode())
        request.method = method
        with self.opener.open(request, timeout=60) as answer:
            return json.load(answer)["value"]

    def open(self, page, size=LAPTOP, address=""):
        path = self.folder / "replay.html"
        path.write_text(page, encoding="utf-8")
        self.send("/url", url="about:blank")
        self.resize(size)
        self.send("/url", url=path.as_uri() + address)

    def resize(self, size):
        self.phone = size == PHONE
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": self.phone}
        self.send("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=screen)

    def press(self, keys):
        actions = [{"type": "keyDown", "value": key} for key in keys]
        actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.send("/actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def click(self, selector):
        (element,) = self.send("/element", using="css selector", value=selector).values()
        self.send(f"/element/{element}/click")

    def run(self, script):
        """Once the page has made the moves that it was asked for."""
        return self.send(
            "/execute/sync", script=f"return moving.then(() => {{ {script} }})", args=[]
        )

    def text(self, selector):
        return self.run(f"return document.querySelector({selector!r}).textContent")

    def boxes(self, selector):
        """Of those that are displayed."""
        found = f"[...document.querySelectorAll({selector!r})]"
        boxes = self.run(f"return {found}.map((each) => each.getBoundingClientRect().toJSON())")
        return [box for box in boxes if box["width"] or box["height"]]

    def point(self, x, y, press=False):
        """A finger on a phone, and otherwise the mouse."""
        kind = "touch" if self.phone else "mouse"
        actions = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
        if press or self.phone:
            actions += [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}}
        self.send("/actions", actions=[{**source, "actions": actions}])

    def middle(self, selector):
        """Once it has been scrolled into view."""
        script = f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}});"
        script += "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.send("/execute/async", script=script, args=[])
        box = self.boxes(selector)[0]
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def colour(self, x, y):
        """Of the pixel that is painted there."""
        image = QImage.fromData(base64.b64decode(self.send("/screenshot", "GET")))
        return image.pixelColor(int(x), int(y))

    def wait_for(self, condition):
        deadline = time.monotonic() + 30
        while not self.run(f"return {condition}"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.02)


@contextmanager
def started(binary, driver, folder):
    with subprocess.Popen([driver, "--port=0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            lines = (re.search(r"successfully on port (\d+)", line) for line in process.stdout)
            browser = Browser(next(filter(None, lines))[1], binary, folder)
            try:
                yield browser
            finally:
                browser.send("", "DELETE")
        finally:
            process.terminate()
