# Sourced by every script here.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${TORCHPORT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/torchport}
[[ $tools == /* ]] || tools=$PWD/$tools
# This folder exists only where the system's Node.js is too old.
PATH=$tools/node/bin:$PATH
CORES=$(getconf _NPROCESSORS_ONLN)
export CORES

step() {
  printf '==> %s\n' "$*"
}

fail() {
  printf '%s\n' "$@" >&2
  exit 2
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$output" "Failed: $*"
}
