#!/usr/bin/env bash
# Builds the wheel, and puts it in dist/ beside build/torchport.vsix.
source "$(dirname "$0")/common.sh"

scripts/install.sh build pip
step "Building the wheel"
rm -rf dist
SKBUILD_CMAKE_DEFINE="TORCHPORT_DOWNLOADS=$tools/downloads" \
  quietly "$tools/pip/bin/python" -m pip wheel --wheel-dir dist .
cp build/torchport.vsix dist/
printf '%s\n' dist/*
