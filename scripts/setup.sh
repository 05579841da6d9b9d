# shellcheck shell=bash
# Installs what ./play and ./check need. Source it from the top of the checkout.

build_packages=(
  ccache clang-19 cmake lld-19 ninja-build pkgconf xdg-utils
  libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 wasi-libc
  flatbuffers-compiler libcli11-dev libflatbuffers-dev libfmt-dev liblz4-dev libsodium-dev libspdlog-dev libsqlite3-dev
  libsqlitecpp-dev libtomlplusplus-dev libutf8proc-dev libzip-dev libzstd-dev nlohmann-json3-dev
  libpng-dev libpugixml-dev zlib1g-dev
)
# Debian 12's usual Boost is too old for C++23.
if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
  build_packages+=(libboost1.81-dev)
else
  build_packages+=(libboost-dev)
fi
command -v node >/dev/null || build_packages+=(nodejs)
command -v npm >/dev/null || build_packages+=(npm)

# With paths made relative, every checkout on this machine shares one compiler cache.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1

announce() { printf '\n==> %s\n' "$*"; }

install_packages() {
  if ! command -v apt-get >/dev/null; then
    announce "This is not Debian, so these are assumed to be installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  announce "Installing ${missing[*]}"
  if ((EUID != 0)); then
    if ! { command -v sudo >/dev/null && sudo true; }; then
      echo "That needs root. Run this as root, and then try again:" >&2
      echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  # One broken source among the machine's own need not stop the install.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# install_node_modules omit|include: without, or with, the tools that only ./check uses.
install_node_modules() {
  local stamp=node_modules/.parlor-installed lock
  lock=$(cksum <package-lock.json)
  grep -qsxE "$lock ($1|include)" "$stamp" && return
  announce "Installing the web client's packages"
  npm ci "--$1=dev" --ignore-scripts --no-audit --no-fund
  echo "$lock $1" >"$stamp"
}

# unpack_package NAME: into build/NAME. Installing a server would also start it.
unpack_package() {
  [[ -d build/$1 ]] || (cd build && apt-get download -qq "$1" && dpkg -x "$1"_*.deb "$1" && rm "$1"_*.deb)
}

# configure PRESET [FLAG]...: quiet unless it fails.
configure() {
  local log
  log=$(cmake --preset "$@" 2>&1) || {
    echo "$log" >&2
    exit 1
  }
}
