"""Takes the pictures in docs/images."""

import shlex
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.editors.common import BUILD, EXAMPLE, ROOT, write_files
from tests.editors.neovim import PLUGIN
from tests.editors.vscode import running_vscode
from tests.support.programs import TOOLS

IMAGES = ROOT / "docs/images"
CALL = "dist"
SETTINGS = {
    "breadcrumbs.enabled": False,
    "editor.occurrencesHighlight": "off",
    "editor.scrollBeyondLastLine": False,
    "terminal.integrated.fontFamily": "DejaVu Sans Mono",
    "terminal.integrated.gpuAcceleration": "off",
    "terminal.integrated.minimumContrastRatio": 1,
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Default Dark Modern",
}
NEOVIM_CONFIG = f"""
vim.opt.runtimepath:prepend([[{PLUGIN}]])
vim.env.PATH = [[{BUILD}]]
vim.o.number, vim.o.termguicolors, vim.o.winborder = true, true, 'rounded'
vim.diagnostic.config({{ virtual_text = {{ current_line = true }} }})
"""


def shoot_vscode(vscode):
    vscode.wait_for_findings()
    vscode.status.click()
    for label in ["Only parameter names differ", "torch.dist"]:
        vscode.row(label).click()
    vscode.go_to(CALL)
    vscode.hover()
    vscode.page.screenshot(path=IMAGES / "vscode.png")
    vscode.press("Escape", "Control+b")


def shoot_neovim(vscode, config):
    """In VS Code's terminal, which saves installing another."""
    vscode.run("Terminal: Create New Terminal in Editor Area")
    terminal = vscode.page.locator(".xterm-screen")
    expect(terminal).to_contain_text("demo")
    nvim = [
        TOOLS / "nvim/bin/nvim",
        "--clean",
        "-n",
        "-u",
        config,
        f"+call search('{CALL}')",
        "attention.py",
    ]
    vscode.page.keyboard.type(f"LANG=C.UTF-8 {shlex.join(map(str, nvim))}\n")
    expect(terminal).to_contain_text("■")
    vscode.press("Control+l", "Shift+K")
    expect(terminal).to_contain_text("Remark")
    terminal.screenshot(path=IMAGES / "neovim.png")
    vscode.page.keyboard.type(":quitall\n")


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        write_files(folder, {"demo/attention.py": EXAMPLE, "init.lua": NEOVIM_CONFIG})
        with running_vscode(folder) as vscode:
            vscode.open(folder / "demo", folder / "demo/attention.py", SETTINGS, (1200, 680))
            shoot_vscode(vscode)
            vscode.page.set_viewport_size({"width": 1000, "height": 610})
            shoot_neovim(vscode, folder / "init.lua")


if __name__ == "__main__":
    main()
