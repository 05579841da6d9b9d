cmake_minimum_required(VERSION 3.25)
project(parlor VERSION 0.1.0 LANGUAGES CXX)

set(PARLOR_GAMES royale voxel calabash dungeon towers)

include(cmake/Modules.cmake)
include(cmake/Generate.cmake)
include(cmake/Errors.cmake)
include(cmake/Games.cmake)

parlor_module(core src/core SOURCES *.cpp)
parlor_module(client src/client SOURCES *.cpp USES core)

function(parlor_add_games)
  foreach(game IN LISTS PARLOR_GAMES)
    add_subdirectory(games/${game})
  endforeach()
  # The example of docs/adding-a-game.md, which is tested but not served.
  if(NOT paddles IN_LIST PARLOR_GAMES)
    add_subdirectory(games/paddles EXCLUDE_FROM_ALL)
  endif()
endfunction()

# This file is read twice: for the host, and again, by the `wasm` target below, for the browser.
if(PARLOR_WASM)
  include(cmake/Wasm.cmake)
  include(cmake/PinnedInWasm.cmake)
  parlor_wasm_module(views SOURCES src/client/views/exports.cpp src/client/exports.cpp USES client)
  parlor_add_games()
  return()
endif()

if(WIN32)
  include(packaging/windows/Libraries.cmake)
endif()
# Set by the toolchain of a program that has all its libraries in it.
if(PARLOR_LIBRARIES)
  include_directories(SYSTEM "${PARLOR_LIBRARIES}/include")
  link_directories("${PARLOR_LIBRARIES}/lib")
  foreach(headers IN ITEMS Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
    add_library(${headers} INTERFACE IMPORTED)
  endforeach()
else()
  find_package(Boost 1.81 CONFIG REQUIRED)
  find_package(CLI11 CONFIG REQUIRED)
  find_package(nlohmann_json CONFIG REQUIRED)
  find_package(tomlplusplus CONFIG REQUIRED)
endif()
find_package(fmt CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

parlor_module(engine src/engine SOURCES *.cpp
  USES core Boost::headers fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
       PkgConfig::sodium PkgConfig::utf8proc PkgConfig::zip)

if(PARLOR_LIBRARIES)
  set(postgres_sources postgres/absent.cpp)
else()
  # Not pkg-config, whose file for libpq needs OpenSSL's headers too.
  find_package(PostgreSQL REQUIRED)
  set(postgres_sources postgres/connection.cpp postgres/postgres.cpp)
  set(postgres_library PostgreSQL::PostgreSQL)
endif()
parlor_module(store src/store SOURCES *.cpp ${postgres_sources}
  USES engine SQLiteCpp PkgConfig::zstd ${postgres_library})

parlor_schema(shell src/host/shell.fbs)
parlor_module(host src/host SOURCES *.cpp
  USES store shell_schema spdlog::spdlog PkgConfig::sodium PkgConfig::utf8proc)

parlor_module(net src/net SOURCES *.cpp
  USES host Threads::Threads PkgConfig::miniupnpc)
# The routes, and the sockets: each takes long enough to be worth a core of its own.
set_target_properties(net PROPERTIES UNITY_BUILD_MODE GROUP)
file(GLOB net_sources src/net/*.cpp)
set_source_files_properties(${net_sources} PROPERTIES UNITY_GROUP routes)
list(FILTER net_sources INCLUDE REGEX "/(http_headers|lan|listener|loop_pool|node_client|proxies|router_port|server|socket_group|socket_group_${system}|[a-z]+_session)\\.cpp$")
set_source_files_properties(${net_sources} PROPERTIES UNITY_GROUP sockets)
# A system's headers define many macros, which the rest should not have to dodge.
set_source_files_properties(src/net/child_process_${system}.cpp src/net/lan_${system}.cpp src/net/process_${system}.cpp
  src/cli/desktop_${system}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

parlor_add_games()
parlor_module(game_list src/cli SOURCES "${generated}/games.cpp" USES ${PARLOR_GAMES})

parlor_module(simulation src/cli SOURCES balance.cpp simulation.cpp USES engine Threads::Threads)
parlor_web_client(web_assets)
# A target of its own, so that nothing else waits for the bundle before it is compiled.
add_library(web_client OBJECT ${web_assets})
target_include_directories(web_client PRIVATE src)
add_library(cli OBJECT
  src/cli/desktop_${system}.cpp src/cli/files.cpp src/cli/main.cpp src/cli/serve.cpp src/cli/settings.cpp
  src/cli/address_file.cpp src/cli/migrate.cpp src/cli/settings_file.cpp src/cli/simulate.cpp src/cli/balance_report.cpp)
set_target_properties(cli PROPERTIES UNITY_BUILD ${PARLOR_UNITY})
target_link_libraries(cli PUBLIC net game_list simulation CLI11::CLI11)
target_compile_definitions(cli PRIVATE PARLOR_VERSION="${PROJECT_VERSION}")
add_executable(parlor)
target_link_libraries(parlor PRIVATE cli web_client)

# No tick runs in these, and optimising them less shortens the first build.
foreach(cold IN ITEMS store cli)
  target_compile_options(${cold} PRIVATE $<$<CONFIG:Release>:-Os>)
endforeach()

if(WIN32)
  add_subdirectory(packaging/windows)
elseif(PARLOR_LIBRARIES)
  add_subdirectory(packaging/linux)
else()
  add_subdirectory(bench)
  add_subdirectory(packaging)
endif()

# ./play installs no test libraries; ./check turns this on.
option(PARLOR_TESTS "Offer the test targets" OFF)
if(PARLOR_TESTS)
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
