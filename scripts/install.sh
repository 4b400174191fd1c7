#!/usr/bin/env bash
# Installs what is missing of the named groups: build, python, mindspore, frameworks (those two),
# pip, shells, linters, extension, editors, neighbours, bench, fuzzer.
source "$(dirname "$0")/common.sh"

missing=()

has() {
  command -v "$1"
}

# need DEBIAN_PACKAGE PROBE...: a probe also accepts a copy from elsewhere than the package.
need() {
  "${@:2}" >/dev/null 2>&1 || missing+=("$1")
}

install_missing() {
  ((${#missing[@]})) || return 0
  has apt-get >/dev/null ||
    fail "Install your system's versions of these Debian packages, then try again: ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  step "Installing with apt: ${missing[*]}"
  if ((EUID != 0)); then
    has sudo >/dev/null || fail "Run this as root, then try again: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable source fails the update, though the packages may come from another.
  "${apt[@]}" -qq update || true
  quietly "${apt[@]}" install --yes --no-remove --no-install-recommends "${missing[@]}"
  missing=()
}

need_npm() {
  has npm >/dev/null && return
  # Debian's npm brings Debian's Node.js, which must not displace another.
  if has node >/dev/null && ! dpkg-query -W -f '${Version}' nodejs 2>/dev/null | grep -q dfsg; then
    fail "Node.js is installed without npm. Install the npm that belongs to it, then try again."
  fi
  missing+=(npm)
}

# from_conda FOLDER PACKAGE=VERSION
from_conda() {
  local prefix=$tools/$1
  compgen -G "$prefix/conda-meta/${2/=/-}-*.json" >/dev/null && return
  has micromamba >/dev/null ||
    fail "$2 comes from conda-forge. Install micromamba, put it on PATH, then try again."
  step "Installing $2 in $prefix"
  rm -rf "$prefix"
  quietly micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "$2"
}

install_build() {
  need build-essential has cc
  need libc6-dev cc -E -include stdio.h -x c /dev/null
  need cmake has cmake
  need pkg-config has pkg-config
  need libjansson-dev pkg-config --exists jansson
  need libuv1-dev pkg-config --exists libuv
  # npm fetches tree-sitter's sources.
  pkg-config --exists 'tree-sitter >= 0.25' 'tree-sitter-python >= 0.25' 2>/dev/null || need_npm
  install_missing
}

# from_pypi FOLDER PINS WHAT [PIP_OPTION...]
from_pypi() {
  local venv=$tools/$1 pins=scripts/$2
  cmp -s "$pins" "$venv/requirements.txt" && "$venv/bin/python" -c '' && return
  if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
    need python3-venv python3 -c 'import ensurepip'
    install_missing
    python3 -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 13))' ||
      fail "The tests need Python 3.11 or 3.12 as python3, not $(python3 --version)."
    python3 -m venv --clear "$venv"
  fi
  step "Installing $3 in $venv"
  quietly "$venv/bin/python" -m pip install --requirement "$pins" "${@:4}"
  cp "$pins" "$venv/requirements.txt"
}

install_python() {
  from_pypi venv requirements.txt "torch, Paddle and the test tools"
}

install_mindspore() {
  from_pypi venv-mindspore requirements-mindspore.txt MindSpore --no-compile
}

# Side by side, since pip keeps to one core.
install_frameworks() {
  need python3-venv python3 -c 'import ensurepip'
  install_missing
  install_mindspore &
  local other=$!
  install_python
  wait "$other"
}

# Only pip, which fetches the wheel's build tools by itself.
install_pip() {
  "$tools/pip/bin/python" -m pip --version >/dev/null 2>&1 && return
  need python3-venv python3 -c 'import ensurepip'
  install_missing
  python3 -m venv --clear "$tools/pip"
}

install_shells() {
  need zsh has zsh
  need fish has fish
  need mandoc has mandoc
  need git has git
  install_missing
}

install_linters() {
  need clang-format has clang-format
  need clang-tidy has clang-tidy
  need lua-check has luacheck
  need shellcheck has shellcheck
  install_missing
}

install_extension() {
  need_npm
  install_missing
  # vsce needs Node.js 20, and Debian 12 has 18.
  node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
    from_conda node nodejs=22.22.3
  hash -r
  local lock=editors/vscode/package-lock.json installed=editors/vscode/node_modules/.installed
  cmp -s "$lock" "$installed" && return
  step "Installing the extension's npm packages"
  quietly npm ci --prefix editors/vscode
  cp "$lock" "$installed"
}

install_editors() {
  need chromium has chromium
  need tmux has tmux
  need fontconfig has fc-list
  need fonts-dejavu-core fc-list --quiet 'DejaVu Sans Mono'
  need fonts-wqy-microhei fc-list --quiet :lang=zh
  install_missing
  from_conda nvim nvim=0.12.2
  from_conda nvim-oldest nvim=0.11.7
  from_conda helix helix=25.07.1
  from_conda code-server code-server=4.114.0
}

# Other people's tools that torchport is tried with.
install_neighbours() {
  from_conda pre-commit pre-commit=4.7.0
  need_npm
  install_missing
  [[ -x $tools/pyright/bin/pyright-langserver ]] ||
    quietly npm install --global --prefix "$tools/pyright" pyright@1.1.414
}

install_bench() {
  need time env time --version
  install_missing
  from_pypi venv-paconvert requirements-paconvert.txt PaConvert
}

install_fuzzer() {
  need clang has clang
  need libclang-rt-dev compgen -G "$(clang -print-runtime-dir 2>/dev/null || true)/libclang_rt.fuzzer*"
  need llvm has llvm-symbolizer
  install_missing
}

for group; do
  "install_$group"
done
