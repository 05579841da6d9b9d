#!/usr/bin/env bash
# Fuzzes one parser under sanitizers. Run ./check once first, for the packages.
# What goes wrong is written to tests/fuzz/findings, from where the tests replay it.
set -euo pipefail

if (($# < 1 || $# > 2)); then
  echo "usage: scripts/fuzz.sh TARGET [SECONDS]; tests/fuzz/targets.cpp lists the targets" >&2
  exit 2
fi
cd "$(dirname "$0")/.."
source scripts/setup.sh
install_packages llvm-19 # Its symbolizer puts names in a report's stack.
configure fuzz
cmake --build --preset fuzz

corpus=build/fuzz/corpus/$1
findings=tests/fuzz/findings/$1
mkdir -p "$corpus" "$findings"
PARLOR_FUZZ=$1 exec build/fuzz/parlor-fuzz -max_total_time="${2:-300}" -timeout=20 -report_slow_units=20 \
  -close_fd_mask=1 -artifact_prefix="$findings/" "$corpus"
