#!/usr/bin/env bash
# Packs the VS Code extension, with build/torchport inside, for this machine's platform.
source "$(dirname "$0")/common.sh"

scripts/install.sh extension
step "Packing build/torchport.vsix"
cd editors/vscode
mkdir -p bin
cp ../../build/torchport bin/
cp ../../LICENSE .
quietly npm run bundle
quietly node_modules/.bin/vsce package --no-dependencies --allow-missing-repository \
  --target "$(node -p 'process.platform + "-" + process.arch')" --out ../../build/torchport.vsix
