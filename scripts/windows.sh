#!/usr/bin/env bash
# Installs what is missing, and builds the Windows zip in build/windows.
set -euo pipefail

cd "$(dirname "$0")/.."
source scripts/setup.sh
install_packages "${build_packages[@]}" g++-mingw-w64-x86-64-posix icoutils librsvg2-bin
install_node_modules omit
packaging/libraries.sh windows
announce "Building Parlor for Windows"
configure windows -DPARLOR_TESTS=ON
cmake --build --preset windows
