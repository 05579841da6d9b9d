#!/usr/bin/env bash
# Times a command in a new clone on a bare Debian, with no compiler cache and nothing installed. It needs root.
# For example: scripts/first-run.sh trixie ./play --version
set -euo pipefail

if (($# < 2)); then
  echo "usage: scripts/first-run.sh bookworm|trixie COMMAND..." >&2
  exit 2
fi
cd "$(dirname "$0")/.."
source scripts/bare.sh
make_system system "$1"
add_checkout system
add_sudo system
SECONDS=0
inside system player "cd \"\$checkout\" && ${*:2}"
announce "${*:2} took $((SECONDS / 60)) min $((SECONDS % 60)) s on a bare Debian $1"
