# shellcheck shell=bash
# Makes Debian systems with nothing installed, under a temporary folder, and runs commands in them.
# It needs root. Source it from the top of the checkout.

source scripts/setup.sh
install_packages debootstrap
work=$(mktemp -d /var/tmp/parlor-bare.XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT
checkout="/home/player/my games/parlor"

# inside TREE USER SCRIPT. The mounts and any process that is left end with the script.
# The root is pivoted because a process under chroot may not make the user namespaces that the tests use.
inside() {
  # shellcheck disable=SC2016 # The shell inside expands it.
  unshare --mount --pid --fork bash -euc '
    mount --bind "$0" "$0" && cd "$0"
    mount --rbind /dev dev && mount --rbind /sys sys && mount -t proc proc proc
    pivot_root . mnt && umount --lazy /mnt && "$@"' "$work/$1" \
    /usr/bin/setpriv --reuid "$2" --regid "$2" --init-groups \
    /usr/bin/env -i HOME="/home/$2" PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
    NODE_EXTRA_CA_CERTS=/etc/outside-authorities.crt checkout="$checkout" bash -euo pipefail -c "$3"
}

# make_system TREE RELEASE: the least that debootstrap installs, and the user "player".
make_system() {
  announce "Making a bare Debian $2"
  debootstrap --variant=minbase "$2" "$work/$1" >/dev/null
  # An installed Debian has this source too, and Debian 12's clang-tidy-22 is only there.
  echo "deb http://deb.debian.org/debian-security $2-security main" >>"$work/$1/etc/apt/sources.list"
  # It reaches the package archives in the way that this machine does.
  cp /etc/hosts /etc/resolv.conf "$work/$1/etc/"
  cp "${NODE_EXTRA_CA_CERTS:-/etc/ssl/certs/ca-certificates.crt}" "$work/$1/etc/outside-authorities.crt"
  inside "$1" root 'apt-get update -qq && useradd --create-home player'
}

# add_checkout TREE: clones the last commit into a path with a space.
add_checkout() {
  git clone --quiet --depth 1 "file://$PWD" "$work/$1$checkout"
  inside "$1" root 'chown -R player: /home/player'
}

# add_sudo TREE
add_sudo() {
  inside "$1" root 'apt-get install -qy sudo >/dev/null && echo "player ALL=NOPASSWD: ALL" >/etc/sudoers.d/player'
}
