#!/usr/bin/env bash
# build.sh FOLDER [CMAKE_OPTION...]
source "$(dirname "$0")/common.sh"

scripts/install.sh build
step "Building $1/torchport"
quietly cmake -S . -B "$1" -DTORCHPORT_DOWNLOADS="$tools/downloads" "${@:2}"
quietly cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$CORES}"
