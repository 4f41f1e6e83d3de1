"""Driving the real JupyterLab in a real browser, on loopback."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from course_lib.classroom.supervisor import Family

PATIENCE = 600_000  # milliseconds; a first run compiles kernels, perhaps on a busy machine
THEMES = ("JupyterLab Light", "JupyterLab Dark")
# axe passes over words that it takes to be hidden: in JupyterLab, without this, all of them.
IN_SIGHT = """.jp-Cell {content-visibility: visible !important}
:has(.jp-Cell) {overflow: visible !important}
.jp-WindowedPanel-viewport {background: var(--jp-layout-color0)}"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def _port(runtime):
    """The server's port, once it has finished writing the file that gives it."""
    for details in runtime.glob("jpserver-*.json"):
        with suppress(ValueError):
            return json.loads(details.read_bytes())["port"]
    return None


@contextmanager
def serving(workspace, command=(sys.executable, "-m", "course_lib", "lab")):
    """Run `course lab` in a workspace, and give the address that it would open."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        private = Path(folder)
        token = secrets.token_hex(16)
        places = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        environment = {**os.environ, **dict.fromkeys(places, folder), "JUPYTER_TOKEN": token}
        with (private / "log").open("wb") as log:
            server = subprocess.Popen(
                [*command, "--no-browser", "--port=0", "--LabApp.expose_app_in_browser=True"],
                cwd=workspace,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        family = Family(server.pid)
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not (port := _port(private)):
                alive = server.poll() is None and time.monotonic() < deadline
                assert alive, (private / "log").read_bytes().decode()
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/?token={token}"
        finally:
            family.end()
            server.wait()


@contextmanager
def blank_page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        page = browser.new_page(viewport={"width": 1300, "height": 1000})
        page.set_default_timeout(PATIENCE / 5)
        expect.set_options(timeout=PATIENCE / 5)
        try:
            yield page
        finally:
            browser.close()


@contextmanager
def browsing(address):
    with blank_page() as page:
        page.goto(address)
        yield Lab(page)


class Lab:
    """JupyterLab in a page."""

    def __init__(self, page):
        self.page = page
        page.wait_for_selector(".jp-Notebook .jp-Cell:visible")

    @property
    def notebook(self):
        """The tab in front."""
        self.page.wait_for_function("() => jupyterapp.shell.currentWidget")
        front = self.page.evaluate("() => jupyterapp.shell.currentWidget.id")
        return self.page.locator(f'[id="{front}"]')

    def command(self, name, **arguments):
        # Chromium can collect a promise that only the test awaits, so the page keeps the outcome.
        script = """([name, args]) => {
            const outcome = window.outcome = {};
            outcome.running = jupyterapp.commands.execute(name, args).then(
                () => outcome.ended = true,
                error => Object.assign(outcome, {ended: true, error: `${name}: ${error}`}));
        }"""
        self.page.evaluate(script, [name, arguments])
        self.page.wait_for_function("() => outcome.ended", timeout=PATIENCE, polling=50)
        assert not (error := self.page.evaluate("() => outcome.error")), error

    def open(self, path):
        self.command("docmanager:open", path=path)

    def run_all(self):
        """Run the open notebook, and return the errors that it shows."""
        self.page.wait_for_function(
            """() => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )
        self.command("notebook:run-all-cells")
        outputs = [output for cell in self.code_cells() for output in cell["outputs"]]
        return [f"{o['ename']}: {o['evalue']}" for o in outputs if "ename" in o]

    def code_cells(self):
        cells = self.page.evaluate("() => jupyterapp.shell.currentWidget.model.toJSON().cells")
        return [cell for cell in cells if cell["cell_type"] == "code"]

    def cell(self, text):
        """Scroll to the first cell whose source holds `text`, and select it."""
        self.page.evaluate(
            """async text => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const place = notebook.widgets.findIndex(
                    cell => cell.model.sharedModel.getSource().includes(text));
                notebook.deselectAll();
                notebook.activeCellIndex = place;
                await notebook.scrollToItem(place);
            }""",
            text,
        )
        return self.notebook.locator(".jp-Cell.jp-mod-active")

    def close(self):
        """Close the notebook in front, unsaved, and end its kernel."""
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.evaluate("() => jupyterapp.shell.currentWidget.dispose()")

    def accessibility_faults(self):
        """What axe-core finds in the notebook's outputs, in this theme and then in the other."""
        outputs = f'[id="{self.notebook.get_attribute("id")}"] .jp-OutputArea-output'
        drawn = self.page.add_style_tag(content=IN_SIGHT)
        body, faults = self.page.locator("body"), []
        first = body.get_attribute("data-jp-theme-name")
        for theme in sorted(THEMES, key=lambda theme: theme != first):
            if theme != first:
                self.command("apputils:change-theme", theme=theme)
                expect(body).to_have_attribute("data-jp-theme-name", theme)
                expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
            for fault in Axe().run(self.page, context=outputs).response["violations"]:
                faults += [(theme, fault["id"], node["html"][:200]) for node in fault["nodes"]]
        drawn.evaluate("style => style.remove()")
        return faults

    def drag(self, slider, share):
        """Click a slider's track, this share of the way along."""
        box = slider.bounding_box()
        slider.click(position={"x": box["width"] * share, "y": box["height"] / 2}, force=True)
