#!/usr/bin/env bash
# Unpacks an archive of scripts/archive.sh on a bare Debian 12 and 13, and plays a game on each from this machine's
# Chromium. Run it as root, on an x86-64 Debian 12, after ./check.
set -euo pipefail

if (($# != 1)); then
  echo "usage: scripts/try-archive.sh build/parlor-VERSION-linux-ARCH.tar.gz" >&2
  exit 2
fi
archive=$(realpath "$1")
cd "$(dirname "$0")/.."
source scripts/bare.sh
# The tests keep their data folders here.
files=$PWD/build/browser-tests

for release in bookworm trixie; do
  make_system "$release" "$release"
  tar --extract --file "$archive" --strip-components 1 --directory "$work/$release/opt"
  program=/opt/parlor
  if [[ $archive == *-arm64.tar.gz ]]; then
    unpack_package qemu-user-static
    cp build/qemu-user-static/usr/bin/qemu-aarch64-static "$work/$release/opt/qemu"
    program="/opt/qemu $program"
  fi
  mkdir -p "$work/$release$files" "$files"
  # The tests stop the host by a signal, so nothing may fork.
  cat >"$work/parlor" <<SCRIPT
#!/bin/sh
cd "$work/$release"
exec unshare --mount sh -c 'mount --bind "$files" ".$files" && exec chroot . $program "\$@"' parlor "\$@"
SCRIPT
  chmod +x "$work/parlor"
  PARLOR=$work/parlor node_modules/.bin/playwright test games/towers --grep @quick
done
