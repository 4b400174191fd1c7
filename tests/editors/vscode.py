"""Real VS Code (code-server in Chromium), with the built .vsix installed in a fresh profile."""

import contextlib
import itertools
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
    "security.workspace.trust.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.quickOpen.closeOnFocusLost": False,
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
_LINES_WITHOUT_HINTS = """lines => lines.every(line => line.isConnected) && lines.map(line => [
    line.offsetTop,
    [...line.querySelectorAll("span > span:not([class*=dyn-rule])")]
        .map(span => span.textContent).join(""),
])"""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def _settings_files(settings):
    """The user's settings. Those of machine scope count only in the remote machine's file."""
    text = json.dumps({**_SETTINGS, **settings})
    return {"User/settings.json": text, "Machine/settings.json": json.dumps(settings)}


def _allow_chinese(data):
    """VS Code speaks a language only if it has a pack for it. This one translates nothing."""
    pack = {"hash": "0", "label": "中文", "translations": {"vscode": str(data / "zh.json")}}
    pack["extensions"] = [{"extensionIdentifier": {"id": "test.chinese"}, "version": "1.0.0"}]
    files = {"languagepacks.json": json.dumps({"zh-cn": pack}), "zh.json": '{"contents": {}}'}
    write_files(data, files)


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
    # Nothing is on PATH, and VSCODE_CLI keeps VS Code from asking a login shell for another.
    environment |= {"PATH": str(profile / "no-programs"), "VSCODE_CLI": "1"}
    install = ["--install-extension", installed(BUILD / "torchport.vsix")]
    subprocess.run([*command, *install], env=environment, check=True, stdout=subprocess.DEVNULL)
    _allow_chinese(profile / "data")

    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"]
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
        self._serials = itertools.count()
        self.page = None

    def write_until(self, folder, files, shows):
        """Writes the files, and waits for the element that `shows` their effect."""

        # VS Code misses a change that comes before it has begun to watch the files.
        def took_effect():
            write_files(folder, files)
            with contextlib.suppress(PlaywrightTimeout):
                shows.first.wait_for(state="attached", timeout=3000)
            return shows.count()

        wait_for(took_effect, f"{shows} after writing {files}")

    def configure(self, settings, shows=None):
        """Changes the settings, and waits until they show: in the title, unless told where."""
        if shows is None:
            title = f"settings {next(self._serials)}."
            settings = {**settings, "window.title": title}
            shows = self.page.locator(".command-center", has_text=title)
        self.write_until(self._profile / "data", _settings_files(settings), shows)

    def open(self, folder, path, settings=None, size=(1200, 900), locale="en"):
        """Opens a new window in place of the last."""
        if self.page:
            self.page.context.close()
        write_files(self._profile / "data", _settings_files(settings or {}))
        write_files(self._profile / "data", {"User/argv.json": json.dumps({"locale": locale})})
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

    @property
    def status(self):
        return self.page.locator('[id="torchport.torchport.status"]')

    @property
    def unsaved(self):
        return self.page.locator(".tab.dirty")

    @property
    def webview(self):
        """What a Markdown preview shows."""
        frame = self.page.frame_locator("iframe.webview:visible").frame_locator("#active-frame")
        return frame.locator("body")

    def row(self, label):
        """A row of the side view."""
        name = self.page.locator(".label-name").get_by_text(label, exact=True)
        return self.page.locator(".customview-tree .monaco-list-row").filter(has=name)

    def step(self, name):
        """The status bar's button for the next step of a workspace port."""
        return self.page.locator(f'[id="torchport.torchport.{name}"]')

    def notice(self, message, button=None):
        """Waits for a notification, and gives its text. Toasts fade, so it looks in the list."""
        centre = self.page.locator(".notifications-center.visible")
        item = centre.locator(".notification-list-item", has_text=message).first

        def read():
            if not centre.count():
                self.page.locator('[id="status.notifications"]').click()
            with contextlib.suppress(PlaywrightTimeout):
                text = item.inner_text(timeout=3000)
                if button:
                    item.get_by_role("button", name=button).wait_for(timeout=3000)
                return text
            return None

        text = wait_for(read, f"the notification {message!r}")
        if button:
            item.get_by_role("button", name=button).click()
        # It hides by itself once it is empty, so this may find nothing to click.
        centre.locator(".codicon-notifications-hide").evaluate_all("all => all[0]?.click()")
        return text

    def wait_for_findings(self):
        self.squiggles.first.wait_for(state="attached")

    def text(self):
        """The visible lines, which the page holds in any order and with no-break spaces."""
        # A line that is redrawn between finding and reading it has lost its place.
        while (lines := self.lines.evaluate_all(_LINES_WITHOUT_HINTS)) is False:
            pass
        return "\n".join(text for _, text in sorted(lines)).replace("\xa0", " ")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def focus_editor(self):
        self.press("Control+1")
        self.page.locator(".editor-instance .monaco-editor.focused").wait_for()

    def _pick(self, typed, label):
        box = self.page.locator(".quick-input-box input")
        focused = self.page.locator(".quick-input-list .monaco-list-row.focused", has_text=label)

        # An earlier command may move the focus late, which swallows the key or shuts the palette.
        def offers_it():
            self.press("F1")
            with contextlib.suppress(PlaywrightTimeout):
                box.fill(typed, timeout=3000)
                focused.wait_for(timeout=10000)
            return focused.is_visible()

        wait_for(offers_it, f"{label} in the palette")
        box.press("Enter")

    def run(self, command):
        self._pick(f">{command}", command)

    def edit(self, path):
        self._pick(str(path), path.name)
        expect(self.page.locator(".tab.active.selected").first).to_contain_text(path.name)

    def go_to(self, text):
        before = self.text().partition(text)[0].split("\n")
        line, column = len(before), len(before[-1].encode("utf-16-le")) // 2 + 1
        self.focus_editor()
        self._pick(f":{line}:{column}", str(column))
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
