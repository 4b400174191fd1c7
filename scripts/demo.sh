#!/usr/bin/env bash
# Runs the three commands on the example, which stays as it is.
source "$(dirname "$0")/common.sh"

show() {
  printf '\n$ build/torchport %s\n\n' "$*"
  # Status 1 only says that there are findings.
  build/torchport "$@" || (($? == 1))
}

show check examples/attention.py
show explain torch.dist
show fix --diff examples/attention.py
printf '\nTo get the same in an editor, see docs/editors.md.\n'
