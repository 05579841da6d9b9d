# shellcheck shell=bash
# Installs what ./play and ./check need. Source it from the top of the checkout.

build_packages=(
  ccache clang-19 cmake curl lld-19 ninja-build pkgconf xdg-utils
  libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 wasi-libc
  flatbuffers-compiler libcli11-dev libflatbuffers-dev libfmt-dev liblz4-dev libsodium-dev libspdlog-dev libsqlite3-dev
  libsqlitecpp-dev libtomlplusplus-dev libutf8proc-dev libzip-dev libzstd-dev nlohmann-json3-dev
  libminiupnpc-dev libpng-dev libpq-dev libpugixml-dev zlib1g-dev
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

stop() {
  printf '%s\n' "$@" >&2
  exit 1
}

# cannot_build WHAT_IS_MISSING
cannot_build() {
  stop "Parlor cannot be built on this system, which lacks: $1" \
    "Nothing has been installed. It builds on Debian 12 and 13, and so in a container of either." \
    "To host, you need no compiler: a release's parlor-VERSION-linux-ARCH.tar.gz runs on any Linux."
}

if command -v node >/dev/null && (($(node -p 'process.versions.node.split(".")[0]') < 18)); then
  cannot_build "Node.js 18 or later (it has $(node --version))"
fi

# Without apt nothing can be installed, and the build's own search reports a library that is missing.
require_programs() {
  local program missing=()
  for program in ccache clang++-19 cmake flatc ld.lld ninja node npm pkg-config; do
    command -v "$program" >/dev/null || missing+=("$program")
  done
  ((${#missing[@]} == 0)) || cannot_build "${missing[*]}"
}

# require_in_archive PACKAGE...: it can tell only once apt has lists of packages.
require_in_archive() {
  local package offered absent=()
  [[ -n $(apt-get indextargets 'Created-By: Packages') ]] || return 0
  offered=$(apt-cache --quiet=0 show --no-all-versions "$@" 2>/dev/null || true)
  for package in "$@"; do grep -qxF "Package: $package" <<<"$offered" || absent+=("$package"); done
  ((${#absent[@]} == 0)) || cannot_build "${absent[*]}"
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    require_programs
    announce "This is not Debian, so these are assumed to be installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  # On Debian 12 and 13, a package that is not listed means only that the lists are old.
  grep -qsE '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release || require_in_archive "${missing[@]}"
  if ((EUID != 0)); then
    { command -v sudo >/dev/null && sudo -p "Parlor needs packages. Password for %p: " true; } ||
      stop "Parlor needs packages, and that needs root. Run this as root, and then try again:" \
        "  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
    as_root=(sudo)
  fi
  # One broken source among the machine's own need not stop the install.
  "${as_root[@]}" apt-get update -qq || true
  require_in_archive "${missing[@]}"
  announce "Installing ${missing[*]}"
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
