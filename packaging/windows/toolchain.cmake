# Clang, as on Linux, with MinGW-w64's headers and libraries. Everything is linked into the program.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Debian has GCC's runtime for two models of threads, and only this one has std::thread.
file(GLOB gcc /usr/lib/gcc/x86_64-w64-mingw32/*-posix)
# That runtime's thread-local variables are emulated, so ours must be.
set(CMAKE_CXX_FLAGS_INIT
  "-femulated-tls -nostdinc++ -isystem ${gcc}/include/c++ -isystem ${gcc}/include/c++/x86_64-w64-mingw32 -isystem ${gcc}/include/c++/backward")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread -L${gcc}")

set(PARLOR_TARGET windows)
include("${CMAKE_CURRENT_LIST_DIR}/../OwnLibraries.cmake")
