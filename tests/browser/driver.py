"""Plays the game as a person would, and reads what is on screen from its probe."""

import base64
import gzip
import json
import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = int(os.environ.get("GRIDLOCK_PATIENCE", "60"))
# The log is open, since it tells in words what has happened.
QUICK = {"speed": 50, "reduced_motion": True, "log": True}
CHROMIUM_ARGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
]


def wait_until(find, describe):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {describe()}"
        time.sleep(0.03)
    return found


def text_of(probe):
    return " | ".join([text["text"] for text in probe["texts"]] + probe["labels"])


def middle(rect):
    left, top, right, bottom = rect
    return (left + right) / 2, (top + bottom) / 2


class Game:
    """What a tab and a desktop window have in common."""

    def wait(self, what, is_wanted):
        def find():
            probe = self.probe()
            return probe and is_wanted(probe) and probe

        return wait_until(find, lambda: f"{what}; on screen: {self.text()}")

    def text(self):
        probe = self.probe()
        return text_of(probe) if probe else ""

    def see(self, text):
        self.wait(text, lambda probe: text in text_of(probe))
        return self

    def settle(self):
        self.wait("it to settle", lambda probe: probe["settled"])
        return self

    def give(self, action, *args):
        """Gives one click or key, and waits until the game has dealt with it."""
        before = self.wait("the game", bool)["inputs"]
        action(*args)
        self.wait(args, lambda probe: probe["inputs"] > before and probe["settled"])
        return self

    def place_of(self, label):
        """Of the frontmost text that reads so, or else of the button with that hint."""

        def find(probe):
            texts = [it for it in probe["texts"] if it["text"] == label]
            return texts or [it for it in probe["targets"] if it["hint"] == label]

        probe = self.wait(label, lambda probe: probe["settled"] and find(probe))
        return middle(find(probe)[-1]["rect"])

    def cell(self, x, y):
        left, top, size = self.probe()["board"]
        return left + size * x, top + size * y

    def press(self, *labels):
        for label in labels:
            self.give(self.click_at, *self.place_of(label))
        return self

    def click(self, *cells):
        for cell in cells:
            self.give(self.click_at, *self.cell(*cell))
        return self

    def repeat_until(self, text, *labels):
        for _ in range(40):
            if text in self.text():
                return self
            self.press(*labels)
        raise AssertionError(f"no {text} in: {self.text()}")

    def enter_field(self, name):
        def find(probe):
            return [it for it in probe["targets"] if it["role"] == f"Field({name})"]

        field = find(self.wait(name, lambda probe: probe["settled"] and find(probe)))[0]
        return self.give(self.click_at, *middle(field["rect"]))


class Tab(Game):
    def __init__(self, context, has_touch=False):
        self.page = context.new_page()
        self.has_touch = has_touch
        self.devtools = context.new_cdp_session(self.page)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda it: it.type == "error" and self.errors.append(it.text))

    def open(self, address):
        self.page.goto(address)
        return self.loaded()

    def paste_address(self, address):
        """One that differs only after its `#`, for which the page has to reload itself."""
        with self.page.expect_event("load"):
            self.page.goto(address)
        return self.loaded()

    def reload(self):
        self.page.reload()
        return self.loaded()

    def loaded(self):
        self.page.locator("#loading").wait_for(state="hidden")
        return self.settle()

    def probe(self):
        return json.loads(self.page.evaluate("window.probe") or "null")

    def click_at(self, x, y):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(x, y)

    def keys(self, *keys):
        for key in keys:
            self.give(self.page.keyboard.press, key)
        return self

    def touch(self, phase, *places):
        points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(places)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})

    def hold(self, cell):
        self.touch("touchStart", self.cell(*cell))
        before = self.probe()["frame"]
        # The frames stop once the game takes it for a hold.
        self.wait("a hold", lambda probe: probe["frame"] > before + 4 and probe["settled"])
        return self

    def lift(self):
        return self.give(self.touch, "touchEnd")

    def swipe(self, *strokes):
        """Each stroke is one finger's, from one place to another."""
        self.touch("touchStart", *[start for start, _ in strokes])
        for step in range(1, 7):
            between = [[a + (b - a) * step / 6 for a, b in zip(*stroke)] for stroke in strokes]
            self.touch("touchMove", *between)
        return self.lift()

    def has_room_for_fingers(self):
        """Each target is large enough, and on screen unless it is in a list that scrolls."""
        size = self.page.viewport_size
        for target in self.settle().probe()["targets"]:
            left, top, right, bottom = target["rect"]
            assert min(right - left, bottom - top) >= 44, target
            is_inside = min(left, top, size["width"] - right, size["height"] - bottom) >= 0
            assert is_inside or target["clipped"], target
        return self

    def choose_files(self, *paths):
        """From the title screen."""
        with self.page.expect_file_chooser() as chooser:
            self.press("Open")
        chooser.value.set_files(paths)
        return self

    def drop(self, *paths):
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for phase in ["dragEnter", "dragOver", "drop"]:
            self.devtools.send("Input.dispatchDragEvent", {"type": phase, "x": 9, "y": 9, "data": data})
        return self

    def download(self, label="Download"):
        with self.page.expect_download() as download:
            self.press(label)
        return download.value

    def shared_link(self, label):
        self.press(label)
        link = self.page.locator("#sharing[open] #link").input_value()
        self.page.get_by_role("button", name="Close").click()
        return link

    def stored(self):
        """The files in the browser's storage, by path."""
        values = self.page.evaluate("({ ...localStorage })")
        return {
            key.removeprefix("gridlock/"): gzip.decompress(value.split(" ", 1)[1].encode("latin-1"))
            for key, value in values.items()
            if key.startswith("gridlock/")
        }


def prepare(context, settings):
    """Turns the probe on, and has the first page of each site find these settings."""
    packed = base64.b64encode(gzip.compress(json.dumps(settings).encode())).decode()
    context.add_init_script(f"""
        window.probe = "";
        try {{ localStorage["gridlock/settings.json"] ??= "0 " + atob("{packed}") }} catch {{}}
    """)


class Desktop(Game):
    """The desktop's window, on a display of its own."""

    def __init__(self, program, home, *args):
        home.mkdir()
        (home / "settings.json").write_text(json.dumps({**QUICK, "window": [960, 600]}))
        self.probe_file = home / "probe"
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x600x24", "-nolisten", "tcp"]
        self.display = subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True)
        self.env = os.environ | {
            "DISPLAY": f":{self.display.stdout.readline().strip()}",
            "GRIDLOCK_HOME": str(home),
            "GRIDLOCK_PROBE": str(self.probe_file),
            "ALSA_CONFIG_PATH": str(home / "absent"),
            "PULSE_SERVER": str(home / "absent"),
        }
        self.game = subprocess.Popen([program, *args], env=self.env)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in [self.game, self.display]:
            process.terminate()
            process.wait()

    def probe(self):
        return self.probe_file.exists() and json.loads(self.probe_file.read_text())

    def click_at(self, x, y):
        command = ["xdotool", "mousemove", str(int(x)), str(int(y)), "click", "1"]
        subprocess.run(command, env=self.env, check=True)
