#!/usr/bin/env bash
# vsix.sh [PROGRAM [OUTPUT]]: packs the VS Code extension for this machine's platform, with the
# program and its build's share/ inside. Relative paths start at the checkout.
source "$(dirname "$0")/common.sh"

program=${1:-build/torchport}
output=${2:-build/torchport.vsix}
extension=editors/vscode

scripts/install.sh extension
step "Packing $output"
[[ $output == /* ]] || output=$PWD/$output
# The server looks for the explanations of its codes in share/, beside bin/.
rm -rf "${extension:?}"/{bin,share}
mkdir -p "$extension/bin" "$(dirname "$output")"
cp "$program" "$extension/bin/"
cp -R "$(dirname "$program")/share" "$extension/"
cp LICENSE "$extension/"
cd "$extension"
quietly npm run bundle
quietly node_modules/.bin/vsce package --no-dependencies --allow-missing-repository \
  --target "$(node -p 'process.platform + "-" + process.arch')" --out "$output"
