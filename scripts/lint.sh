#!/usr/bin/env bash
# Runs every linter and type checker, even after one fails. clang-tidy reads build/.
# --quick leaves it out, since it takes minutes.
source "$(dirname "$0")/common.sh"

scripts/install.sh linters python extension
PATH=$tools/venv/bin:$PATH
failed=()

check() {
  step "$1"
  "${@:2}" || failed+=("$1")
}

c_files() {
  find base mappings analysis protocol server tests -name "$1" -print0
}

clang_format() {
  c_files '*.[ch]' | xargs -0 clang-format --dry-run --Werror
}

# It lacks some of gcc's optimisation flags, and counts aloud the warnings that it hides.
clang_tidy() {
  c_files '*.c' | xargs -0 -n 1 -P "$CORES" clang-tidy -p build --quiet \
    --extra-arg=-Wno-ignored-optimization-argument 2>&1 |
    sed -E '/^[0-9]+ warnings? generated\.$/d'
}

check clang-format clang_format
[[ ${1-} == --quick ]] || check clang-tidy clang_tidy
check "ruff check" ruff check --quiet
check "ruff format" ruff format --check --quiet
check mypy mypy --no-error-summary
check "tsc and eslint" npm run --silent --prefix editors/vscode lint
check luacheck luacheck --quiet editors/neovim plugin
check shellcheck shellcheck --external-sources --source-path=scripts scripts/*.sh .ci/run \
  packaging/completions/torchport.bash

((${#failed[@]} == 0)) || fail "Failed: ${failed[*]}"
