"""GRIDLOCK_WEB names the built folder, and GRIDLOCK_PROGRAM the desktop's program."""

import functools
import os
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from driver import CHROMIUM_ARGS, PATIENCE, QUICK, ROOT, Tab, prepare
from playwright.sync_api import expect, sync_playwright

# Drawing in software takes most of the time, and this leaves it a quarter of the pixels.
DENSITY = 0.5

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="session")
def folder():
    return Path(os.environ.get("GRIDLOCK_WEB", ROOT / "dist/web")).resolve()


@pytest.fixture(scope="session")
def program():
    return Path(os.environ.get("GRIDLOCK_PROGRAM", ROOT / "target/debug/gridlock")).resolve()


@pytest.fixture(scope="session")
def site(folder, tmp_path_factory):
    """The page's address on the plainest of hosts, under a path."""
    root = tmp_path_factory.mktemp("site")
    (root / "games").mkdir()
    (root / "games/gridlock").symlink_to(folder)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}/games/gridlock/"
        host.shutdown()


@pytest.fixture
def server(program, folder, tmp_path):
    """The address of a `gridlock server` that has the page."""
    command = [program, "server", "--listen", "127.0.0.1:0", "--web", folder]
    env = os.environ | {"GRIDLOCK_HOME": str(tmp_path / "server")}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as running:
        yield f"http://{running.stdout.readline().split()[-1]}/"
        running.terminate()


@pytest.fixture
def run(program, tmp_path):
    """Runs a command of the desktop's, and gives what it prints."""
    env = os.environ | {"GRIDLOCK_HOME": str(tmp_path / "home")}
    return lambda *args: subprocess.check_output([program, *args], env=env, text=True)


@pytest.fixture(scope="session")
def launch():
    """Starts a browser on a screen of that density."""
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield lambda density: playwright.chromium.launch(
            executable_path=path, args=[*CHROMIUM_ARGS, f"--force-device-scale-factor={density}"]
        )


@pytest.fixture(scope="session")
def browser(launch):
    return launch(DENSITY)


@pytest.fixture
def new_tab(browser):
    """Each has a browser's storage to itself, unless it is `beside` another. No console may
    show an error."""
    tabs = []

    def new_tab(is_phone=False, beside=None):
        if beside:
            context = beside.page.context
        else:
            width, height = (844, 390) if is_phone else (960, 600)
            size = {"width": width, "height": height}
            context = browser.new_context(
                viewport=size, device_scale_factor=DENSITY, has_touch=is_phone, is_mobile=is_phone
            )
            prepare(context, QUICK | {"log": not is_phone})
        tabs.append(Tab(context, is_phone))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def phone(new_tab):
    return new_tab(is_phone=True)
