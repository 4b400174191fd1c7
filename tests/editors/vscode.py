"""Real VS Code (code-server in Chromium), with the built .vsix installed in a fresh profile."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
from urllib.parse import urlencode

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

from tests.editors.common import BUILD, PATIENCE_SECONDS, installed, wait_for, write_files
from tests.support.programs import TOOLS

_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "files.autoSave": "off",
    "files.hotExit": "off",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@contextlib.contextmanager
def _code_server(profile):
    """Yields its address."""
    home = installed(TOOLS / "code-server")
    # Its wrapper script takes any node on PATH, and the extension host needs this one.
    command = [home / "bin/node", home / "share/code-server/out/node/entry.js"]
    command += ["--config", profile / "config.yaml", "--user-data-dir", profile / "data"]
    command += ["--extensions-dir", profile / "extensions"]
    command += ["--disable-telemetry", "--disable-update-check"]
    environment = {**os.environ, "EXTENSIONS_GALLERY": "{}", "HOME": str(profile)}
    install = ["--install-extension", installed(BUILD / "torchport.vsix")]
    subprocess.run([*command, *install], env=environment, check=True, stdout=subprocess.DEVNULL)

    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"]
    command += ["--disable-workspace-trust"]
    log = profile / "code-server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        listening = re.compile(r"HTTP server listening on http://([\d.:]+)")
        yield wait_for(lambda: listening.search(log.read_text("utf-8")), f"an address in {log}")[1]
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@contextlib.contextmanager
def running_vscode(profile):
    chromium = shutil.which("chromium")
    assert chromium, "chromium is missing: `make test` installs it"
    with _code_server(profile) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_CHROMIUM_FLAGS)
        yield VSCode(browser, address, profile)


class VSCode:
    def __init__(self, browser, address, profile):
        self._browser = browser
        self._address = address
        self._profile = profile
        self.page = None

    def _write_settings(self, settings):
        """The user's settings. Those of machine scope count only in the remote machine's file."""
        text = json.dumps({**_SETTINGS, **settings})
        files = {"User/settings.json": text, "Machine/settings.json": json.dumps(settings)}
        write_files(self._profile / "data", files)

    def configure(self, settings, shows):
        """Changes the settings, and waits for the element that `shows` their effect."""

        # A new window misses a change that comes before it has begun to watch the files.
        def took_effect():
            self._write_settings(settings)
            with contextlib.suppress(PlaywrightTimeout):
                shows.first.wait_for(state="attached", timeout=3000)
            return shows.count()

        wait_for(took_effect, f"{shows} after setting {settings}")

    def open(self, folder, path, settings=None, size=(1200, 900)):
        """Opens a new window in place of the last."""
        if self.page:
            self.page.context.close()
        self._write_settings(settings or {})
        context = self._browser.new_context(viewport={"width": size[0], "height": size[1]})
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page = context.new_page()
        payload = json.dumps([["openFile", f"vscode-remote://{self._address}{path}"]])
        query = urlencode({"folder": str(folder), "payload": payload})
        self.page.goto(f"http://{self._address}/?{query}")
        self.lines.first.wait_for()

    @property
    def lines(self):
        return self.page.locator(".editor-instance .view-line")

    @property
    def squiggles(self):
        return self.page.locator(".squiggly-info, .squiggly-warning, .squiggly-error")

    @property
    def notifications(self):
        return self.page.locator(".notification-list-item-message")

    def wait_for_findings(self):
        self.squiggles.first.wait_for(state="attached")

    def text(self):
        """The visible lines, which the page holds in any order and with no-break spaces."""
        lines = self.lines.evaluate_all("all => all.map(l => [l.offsetTop, l.textContent])")
        return "\n".join(text for _, text in sorted(lines)).replace("\xa0", " ")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def focus_editor(self):
        self.press("Control+1")
        self.page.locator(".editor-instance .monaco-editor.focused").wait_for()

    def _pick(self, key, typed, label):
        self.press(key)
        self.page.locator(".quick-input-box input").fill(typed)
        focused = self.page.locator(".quick-input-list .monaco-list-row.focused")
        expect(focused).to_contain_text(label)
        self.press("Enter")

    def run(self, command):
        self._pick("F1", f">{command}", command)

    def go_to(self, text):
        before = self.text().partition(text)[0].split("\n")
        line, column = len(before), len(before[-1].encode("utf-16-le")) // 2 + 1
        self.focus_editor()
        self._pick("Control+g", f":{line}:{column}", str(column))
        self.focus_editor()

    def hover(self):
        self.press("Control+k", "Control+i")
        hover = self.page.locator(".editor-instance .monaco-hover:visible")
        hover.locator("table").wait_for()
        return hover

    def quick_fix(self):
        """Applies the first entry of the menu at the cursor."""
        entry = self.page.locator(".action-widget .monaco-list-row.focused")

        def opens_menu():
            # The menu does not always open on the first press.
            if not entry.is_visible():
                self.press("Control+.")
                self.page.wait_for_timeout(2000)
            return entry.is_visible()

        wait_for(opens_menu, "the quick fix menu")
        # A click would land on an invisible overlay.
        self.press("Enter")
