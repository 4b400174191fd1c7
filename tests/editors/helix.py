"""A real Helix, with the set-up that editors/helix offers."""

import re

from tests.editors.common import ROOT, installed, wait_for, write_files
from tests.editors.neovim import RUFF, environment, path_with
from tests.editors.terminal import Terminal
from tests.support.programs import TOOLS

LANGUAGES = (ROOT / "editors/helix/languages.toml").read_text("utf-8")
_CONFIG = '[editor]\nend-of-line-diagnostics = "hint"\n'
# If a server answers `initialize` just as Helix opens the file, Helix sends `didOpen` before
# `initialized`, and ruff exits. So ruff waits for a file, which is made once the window is drawn.
_LATE_RUFF = """
[language-server.ruff]
command = "/bin/sh"
args = ["-c", "until [ -e ~/drawn ]; do /bin/sleep 0.05; done; exec ruff server"]
"""
_MENU_ITEM = re.compile(r"Ruff\b|Port |Ignore |迁移|忽略")


class Helix(Terminal):
    def __init__(self, home, folder, file, languages=LANGUAGES, neighbours=(RUFF,)):
        """`neighbours` are other programs, whose folders are put on PATH."""
        languages = _LATE_RUFF * (RUFF in neighbours) + languages
        config = {"languages.toml": languages, "config.toml": _CONFIG}
        write_files(home / ".config/helix", config)
        variables = environment(home, path_with(*neighbours))
        super().__init__([installed(TOOLS / "helix/bin/hx"), file], folder, variables)
        self.wait_for(" NOR ")
        (home / "drawn").touch()

    def go_to(self, text):
        self.press("-l", f"gg/{text}\r;")

    def save_and_quit(self):
        """While Helix writes a file, the file is missing for a moment."""
        self.command("write-quit-all")
        self.wait_for_exit()

    def dismiss(self, text):
        """Waits, since a key that follows Escape at once is read as Alt and that key."""
        self.press("Escape")
        self.wait_until(lambda screen: text not in screen, f"{text} to go")

    def wait_for_diagnostics(self, sources):
        """The project's, from the picker. It shows those of the moment that it opens."""

        def listed():
            self.press("Space", "D")
            screen = self.wait_for("severity")
            self.dismiss("severity")
            return sorted(re.findall(r"(?:WARN|ERROR|INFO|HINT) +(\w+) ", screen))

        wait_for(lambda: listed() == sources, f"diagnostics of {sources}")

    def choose_action(self, title):
        self.press("Space", "a")
        rows = [row for row in self.wait_for(title).splitlines() if _MENU_ITEM.search(row)]
        self.press(*["Down"] * next(i for i, row in enumerate(rows) if title in row), "Enter")
