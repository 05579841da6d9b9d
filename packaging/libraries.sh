#!/usr/bin/env bash
# Builds the libraries of a self-contained program into build/TARGET-libraries, and gathers their licences.
# Each is a Debian source package, pinned by the hash of its makers' release. Debian's fixes to that are taken.
# Usage: packaging/libraries.sh windows|x86_64|arm64
set -euo pipefail

cd "$(dirname "$0")/.."
source scripts/setup.sh
target=$1
case $target in
windows) triple=x86_64-w64-mingw32 compiler=$triple-gcc-posix toolchain=$PWD/packaging/windows/toolchain.cmake ;;
x86_64) triple=x86_64-linux-gnu compiler=$triple-gcc toolchain=$PWD/packaging/linux/x86_64.cmake ;;
arm64) triple=aarch64-linux-gnu compiler=$triple-gcc toolchain=$PWD/packaging/linux/arm64.cmake ;;
esac
prefix=$PWD/build/$target-libraries
recipe=$(cat packaging/libraries.sh "$toolchain" | cksum)
if grep -qsx "$recipe" "$prefix/recipe"; then exit; fi

announce "Building the libraries for $target"
install_packages autoconf automake dpkg-dev gcc libtool make tcl
mkdir -p "$prefix"/{built,include,licences}
# Not in the checkout, whose path may have a space, which autotools cannot take.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Sources come from this machine's own Debian mirror, with no change to its settings.
# shellcheck disable=SC2016 # apt expands it.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
printf 'deb-src %s %s main\n' "$mirror" bookworm "$mirror" trixie >sources.list
mkdir -p lists/partial
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$work/lists"
  -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update

with_cmake() {
  cmake -S "$1" -B out -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache "${@:2}"
  cmake --build out --target install
}

with_configure() {
  CC="ccache $compiler" ./configure --prefix=/ "$@"
  make -j "$(nproc)" DESTDIR="$PWD/out" install
  cp -r out/{include,lib} "$prefix"
}

with_autotools() {
  autoreconf --install
  with_configure --host="$triple" --disable-shared "$@"
}

# SQLite's own build writes one source, with tools that have to run here. As in Debian's build, freed space
# is wiped, so that a world given to a friend holds nothing that was deleted.
as_amalgamation() {
  ./configure --disable-tcl
  make sqlite3.c
  ccache "$compiler" -O2 -DSQLITE_{ENABLE_COLUMN_METADATA,SECURE_DELETE,OMIT_LOAD_EXTENSION} -c sqlite3.c
  "$triple-ar" rcs "$prefix/lib/libsqlite3.a" sqlite3.o
  cp sqlite3.h "$prefix/include"
}

# library PACKAGE/RELEASE SHA256 COMMAND...
library() {
  local name=${1%/*}
  if grep -qsxF "$*" "$prefix/built/$name"; then return; fi
  echo "$name"
  mkdir "$work/$name"
  # The shell ignores `set -e` in what it tests, so this runs as a job.
  (
    cd "$work/$name"
    "${apt[@]}" source --only-source "$1"
    echo "$2 " ./*.orig.tar.?z | sha256sum --check
    cd ./*/
    cat LICENSE* >"$prefix/licences/$name.txt"
    CCACHE_BASEDIR=$PWD "${@:3}"
  ) >"$work/log" 2>&1 &
  wait $! || {
    tail -n 40 "$work/log" >&2
    exit 1
  }
  echo "$*" >"$prefix/built/$name"
}

CHOST=$triple library zlib/trixie 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb \
  with_configure --static
library libpng1.6/bookworm a00e9d2f2f664186e4202db9299397f851aea71b36a35e74910b8820e380d441 \
  with_cmake . -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
library libzstd/trixie 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5 \
  with_cmake build/cmake -DZSTD_{BUILD_SHARED,BUILD_PROGRAMS,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
library lz4/bookworm 0b0e3aa07c8c063ddf40b082bdf7e37a1562bda40a0ff5272957f3e987e0e54b \
  with_cmake build/cmake -DLZ4_BUILD_{CLI,LEGACY_LZ4C}=OFF
library libzip/trixie 9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b \
  with_cmake . -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF -DENABLE_{BZIP2,LZMA,ZSTD,WINDOWS_CRYPTO}=OFF
library libsodium/trixie d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4 \
  with_autotools --disable-ssp
library sqlite3/trixie d0cdd2ece271b29e7ce18095745d892517ee26d0f270065b3a25c2e9eb11639c \
  as_amalgamation
library sqlitecpp/bookworm 70c67d5680c47460f82a7abf8e6b0329bf2fb10795a982a6d8abc06adb42d693 \
  with_cmake . -DSQLITECPP_{INTERNAL_SQLITE,RUN_CPPLINT,RUN_CPPCHECK,USE_STACK_PROTECTION}=OFF -DSQLITE_OMIT_LOAD_EXTENSION=ON
library utf8proc/bookworm a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc with_cmake .
library pugixml/bookworm 5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1 with_cmake .
library miniupnpc/trixie 05b929679091b9921b6b6c1f25e39e4c8d1f4d46c8feb55a412aa697aee03a93 \
  with_cmake . -DUPNPC_BUILD_{SHARED,TESTS,SAMPLE}=OFF
library fmtlib/bookworm 84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583 \
  with_cmake . -DFMT_{TEST,DOC}=OFF
library spdlog/bookworm 620ca6842b5c21014470bd42eb4716024674214fb973b5ffa3aaea33310ad327 \
  with_cmake . -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_{EXAMPLE,TESTS}=OFF
if [[ $target == windows ]]; then
  library googletest/bookworm 81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2 with_cmake .
  rm -f "$prefix/licences/googletest.txt"
fi

# shellcheck disable=SC2016 # pkg-config expands it.
sed -i 's|^prefix=.*|prefix=${pcfiledir}/../..|' "$prefix"/lib/pkgconfig/*.pc

# Those that are only headers are the Linux build's own.
ln -sf /usr/include/{boost,CLI,flatbuffers,nlohmann,toml++} "$prefix/include"
for header in boost/version.hpp CLI/CLI.hpp flatbuffers/base.h nlohmann/json.hpp toml++/toml.h; do
  package=$(dpkg -S "/usr/include/$header" | cut -d: -f1)
  cp "/usr/share/doc/$package/copyright" "$prefix/licences/${package%-dev}.txt"
done
if [[ $target == windows ]]; then
  cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licences/mingw-w64.txt"
  cp /usr/share/doc/gcc-mingw-w64-base/copyright "$prefix/licences/gcc-runtime.txt"
else
  cp /usr/share/doc/libc6/copyright "$prefix/licences/glibc.txt"
  cp /usr/share/common-licenses/LGPL-2.1 "$prefix/licences/LGPL-2.1.txt"
  cp /usr/share/doc/libstdc++6/copyright "$prefix/licences/gcc-runtime.txt"
fi
cp /usr/share/doc/wasi-libc/copyright "$prefix/licences/wasi-libc.txt"
cp /usr/share/doc/libc++-19-dev-wasm32/copyright "$prefix/licences/libc++.txt"
for licence in Apache-2.0 GPL-3; do cp "/usr/share/common-licenses/$licence" "$prefix/licences/$licence.txt"; done

echo "$recipe" >"$prefix/recipe"
