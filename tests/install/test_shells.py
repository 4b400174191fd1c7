"""The installed man page and completions, held against --help. The shells are real."""

import os
import re

import pytest

from tests.install.steps import run

COMMANDS = ["check", "fix", "explain", "verify", "server"]
OPTION = r"(?<![\w-])--[A-Za-z][\w-]*"

BASH = """
source "$1/share/bash-completion/completions/torchport"
for line in "${@:2}"; do
  read -ra COMP_WORDS <<<"$line"
  [[ $line == *' ' ]] && COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _torchport torchport "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
done
"""
FISH = """
set fish_complete_path $argv[1]/share/fish/vendor_completions.d
for line in $argv[2..]
  echo (complete --do-complete $line | string split --fields 1 \\t)
end
"""
# zsh completes only in its line editor, so a second one runs on a terminal and reports each match.
ZSH = """
cat >.zshrc <<END
fpath=($1/share/zsh/site-functions \\$fpath)
autoload compinit && compinit -u -D
END
cat >>.zshrc <<'END'
compadd() {
  local -a found
  (( ${@[(I)-[OAD]*]} )) || builtin compadd -O found "$@"
  offered+=($found)
  builtin compadd "$@"
}
report() { offered=(); zle complete-word; print -r -- $offered >>answers; BUFFER=; print ANSWERED }
unsetopt auto_list auto_menu
zle -N report
bindkey '^I' report
PS1=READY
END
zmodload zsh/zpty
zpty inner ZDOTDIR=$PWD zsh -d -i
zpty -r -m inner seen '*READY*'
for line in "${@:2}"; do
  zpty -w -n inner $line$'\\t'
  zpty -r -m inner seen '*ANSWERED*'
done
zpty -d inner
cat answers
"""
SHELLS = {
    "bash": ("bash", "-c", BASH, "bash"),
    "fish": ("fish", "--no-config", "-c", FISH),
    "zsh": ("zsh", "-f", "-c", ZSH, "zsh"),
}


@pytest.fixture(scope="module")
def options(prefix):
    """For each command, and "" for none, the options in its help."""
    pages = {
        name: run(prefix / "bin/torchport", *name.split(), "--help") for name in ["", *COMMANDS]
    }
    assert re.findall(r"^  ([a-z]+) ", pages[""], re.MULTILINE) == COMMANDS
    rows = {name: re.findall(r"^  (-.*?)(?:  |$)", page, re.M) for name, page in pages.items()}
    return {name: set(re.findall(OPTION, " ".join(found))) for name, found in rows.items()}


@pytest.fixture(scope="module")
def choices(prefix, options):
    """For each option that takes one of a few words, those that the program itself names."""
    found = {}
    for command in COMMANDS:
        for option in options[command] & {"--format", "--lang", "--style", "--target"}:
            wrong = (command, option, "?", *["torch"] * (command == "explain"))
            error = run(prefix / "bin/torchport", *wrong, status=2).splitlines()[0]
            found[command, option] = set(re.findall(r"\w+", error.rpartition(":")[2])) - {"or"}
    return found


@pytest.fixture(params=SHELLS)
def complete(request, prefix, tmp_path):
    def offered(lines):
        env = {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}", "HOME": str(tmp_path)}
        typed = [f"torchport {line}".replace("  ", " ") for line in lines]
        output = run(*SHELLS[request.param], prefix, *typed, cwd=tmp_path, env=env)
        return dict(zip(lines, (set(row.split()) for row in output.splitlines()), strict=True))

    return offered


def test_a_shell_offers_what_the_program_takes(complete, options, choices):
    expected = {f"{command} --": names for command, names in options.items()}
    expected |= {f"{command} {option} ": words for (command, option), words in choices.items()}
    expected |= {command[:2]: {command} for command in COMMANDS}
    expected |= {
        "explain nn.BatchNorm": {f"nn.BatchNorm{size}d" for size in "123"},
        "explain torch.fft.rfftf": {"torch.fft.rfftfreq"},
    }
    assert complete(list(expected)) == expected


def test_the_man_page_has_what_the_program_takes(prefix, options, choices):
    page = prefix / "share/man/man1/torchport.1"
    assert run("mandoc", "-Tlint", "-Werror", page) == ""
    text = re.sub(".\b", "", run("mandoc", "-Tascii", page))
    parts = re.split(r"^   (Options of every command|torchport ?\w*)$", text, flags=re.MULTILINE)
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))

    def section(command):
        own = sections[f"torchport {command}".strip()].partition("\nENVIRONMENT")[0]
        return own + sections["Options of every command"]

    assert {command: set(re.findall(OPTION, section(command))) for command in options} == options
    for (command, option), words in choices.items():
        assert set(re.search(f"{option} (.*)", section(command))[1].split(" | ")) == words
