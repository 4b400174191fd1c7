"""A program on a real terminal, which a tmux server of its own provides."""

import contextlib
import subprocess
import tempfile

from tests.editors.common import wait_for
from tests.support.programs import TIMEOUT


class Terminal(contextlib.AbstractContextManager):
    def __init__(self, command, folder, variables, size=(140, 45)):
        # A socket's path must be short, which a test's own folder is not.
        self._sockets = tempfile.TemporaryDirectory()
        settings = [f"{name}={value}" for name, value in variables.items()]
        program = ["env", "-i", "TERM=tmux-256color", *settings, *command]
        session = ("new-session", "-d", "-x", size[0], "-y", size[1], "-c", folder, *program)
        self._tmux("start-server", ";", "set", "-g", "remain-on-exit", "on", ";", *session)

    def __exit__(self, *_):
        self._tmux("kill-server")
        self._sockets.cleanup()

    def _tmux(self, *arguments):
        tmux = ["tmux", "-u", "-f", "/dev/null", "-S", f"{self._sockets.name}/tmux"]
        command = [*tmux, *map(str, arguments)]
        return subprocess.check_output(command, encoding="utf-8", timeout=TIMEOUT)

    def press(self, *keys):
        self._tmux("send-keys", *keys)

    def command(self, line):
        self.press("-l", f":{line}\r")

    def screen(self):
        return self._tmux("capture-pane", "-p")

    def wait_until(self, holds, what):
        """Returns the screen of which it held."""
        try:
            return wait_for(lambda: holds(screen := self.screen()) and screen, what)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.screen()}") from None

    def wait_for_exit(self):
        self.wait_until(lambda _: "1" in self._tmux("display", "-p", "#{pane_dead}"), "the exit")

    def wait_for(self, *texts):
        return self.wait_until(lambda screen: all(text in screen for text in texts), texts)
