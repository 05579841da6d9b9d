#!/usr/bin/env bash
# Plays each game in Firefox and in WebKit, against build/release/parlor. Arguments go to Playwright: --project=webkit.
# FIREFOX names another Firefox to use.
set -euo pipefail

cd "$(dirname "$0")/.."
source scripts/setup.sh
# Mesa draws WebGL in software. WebKit's Web Audio needs GStreamer's plugins.
install_packages firefox-esr webkit2gtk-driver xvfb xauth libegl1 libgl1 libgles2 libgl1-mesa-dri gstreamer1.0-plugins-good
install_node_modules include

announce "Each game in Firefox and in WebKit"
# On a Wayland desktop the browsers would otherwise open there, and not on the virtual screen.
env -u WAYLAND_DISPLAY GDK_BACKEND=x11 xvfb-run --auto-servernum --server-args='-screen 0 1280x1024x24' \
  node_modules/.bin/playwright test --config tests/other-browsers "$@"
