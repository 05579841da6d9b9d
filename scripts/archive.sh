#!/usr/bin/env bash
# Installs what is missing, and builds build/parlor-VERSION-linux-ARCH.tar.gz, whose program needs nothing installed.
set -euo pipefail

case ${1:-} in
x86_64) triple=x86-64-linux-gnu native=amd64 ;;
arm64) triple=aarch64-linux-gnu native=arm64 ;;
*)
  echo "usage: scripts/archive.sh x86_64|arm64" >&2
  exit 2
  ;;
esac
cd "$(dirname "$0")/.."
source scripts/setup.sh
compiler=g++-$triple
[[ $(dpkg --print-architecture) != "$native" ]] || compiler=g++
install_packages "${build_packages[@]}" "$compiler"
install_node_modules omit
packaging/libraries.sh "$1"
announce "Building Parlor for Linux on $1"
configure "$1"
cmake --build --preset "$1"
