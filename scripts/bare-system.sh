#!/usr/bin/env bash
# Proves ./play and the .deb on a Debian with nothing installed, since a used machine hides missing packages.
# It takes the last commit, and needs root.
# Usage: scripts/bare-system.sh [bookworm|trixie]
set -euo pipefail

release=${1:-bookworm}
cd "$(dirname "$0")/.."
source scripts/bare.sh

# serves COMMAND: a script that starts a host with it, and fails unless the home page comes.
serves() {
  cat <<SCRIPT
    coproc $1 --no-open --port 0 --data /tmp/data
    read -r welcome <&"\${COPROC[0]}"
    [[ \$welcome =~ 127.0.0.1:([0-9]+) ]]
    exec 3<>"/dev/tcp/127.0.0.1/\${BASH_REMATCH[1]}"
    printf 'GET / HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3
    grep -ac '<title>Parlor' <&3
SCRIPT
}

make_system builder "$release"
cp -a "$work/builder" "$work/server"
# The compiler's cache is believed only where the same compiler and headers are there.
mkdir "$work/builder/home/player/.cache"
[[ ! -d ~/.cache/ccache ]] || cp -a ~/.cache/ccache "$work/builder/home/player/.cache/"
add_checkout builder

announce "Without root or sudo, ./play prints the command to run"
# shellcheck disable=SC2016 # The shell inside expands it.
inside builder player '("$checkout/play" 2>&1 || true) | grep "apt-get update && apt-get install"'

announce "With sudo, it installs, builds and serves"
add_sudo builder
SECONDS=0
# shellcheck disable=SC2016
inside builder player "$(serves '"$checkout/play"')"
announce "That took $((SECONDS / 60)) min $((SECONDS % 60)) s on Debian $release"

announce "The .deb runs where there is no checkout, compiler or Node"
# shellcheck disable=SC2016
inside builder player 'sudo apt-get install -qy --no-install-recommends dpkg-dev file >/dev/null
  cd "$checkout" && cpack --config build/release/CPackConfig.cmake'
cp "$work/builder$checkout"/build/release/parlor_*.deb "$work/server/parlor.deb"
inside server root 'apt-get install -qy --no-install-recommends /parlor.deb >/dev/null'
inside server player "if command -v node; then exit 1; fi; $(serves parlor)"
inside server player "test -s /usr/share/applications/parlor.desktop -a -s /usr/share/icons/hicolor/scalable/apps/parlor.svg"
inside server player "cd /usr/share/doc/parlor/licences && test -s libcli11-dev.txt -a -s page/preact/LICENSE"
