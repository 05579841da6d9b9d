# How a game's folder is built. Every folder is optional, and may include only itself and those before it:
#
#   shared <- sim <- bots <- the top (game.cpp, match.cpp)
#                 <- io   <-
#   shared <- client
#
# `shared` and `client` run in the browser, so they do not see the engine. tests/ and bench/ see everything.

# Makes the libraries `<id>`, `<id>_shared`, `<id>_sim` and so on, from the current folder and its `<id>.fbs`.
#   USES     the system libraries that io/ needs
#   WASM_IO  if some of io/ cannot be compiled to WebAssembly, the sources there that the pinned matches need
function(parlor_game id)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;WASM_IO")
  set(all *.cpp */*.cpp)
  parlor_schema(${id} ${id}.fbs)
  parlor_embed_data(${id})
  parlor_module(${id}_shared shared SOURCES ${all} USES core ${id}_schema)

  parlor_glob(client client/*.cpp)
  if(client)
    parlor_module(${id}_client client SOURCES ${all} USES ${id}_shared client)
    # The host's build has it only for tests and benchmarks.
    set_target_properties(${id}_client PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()

  if(PARLOR_WASM)
    if(client)
      parlor_wasm_module(${id} SOURCES client/exports.cpp "${PROJECT_SOURCE_DIR}/src/client/exports.cpp"
        USES ${id}_client)
    endif()
    parlor_pin_in_wasm(${id} ${arg_WASM_IO})
    return()
  endif()

  # Each unity source parses the standard library again, so there these folders are one, and see each other.
  set(top *.cpp)
  if(PARLOR_UNITY)
    list(APPEND top bots/*.cpp bots/*/*.cpp sim/*.cpp sim/*/*.cpp io/*.cpp io/*/*.cpp)
    set(all "")
  endif()
  parlor_module(${id}_sim sim SOURCES ${all} USES ${id}_shared ${id}_data engine)
  parlor_module(${id}_bots bots SOURCES ${all} USES ${id}_sim)
  parlor_module(${id}_io io SOURCES ${all} USES ${id}_sim ${arg_USES})
  parlor_module(${id} . HEADERS *.hpp SOURCES ${top} USES ${id}_bots ${id}_io)
endfunction()

# "<id>/data/starter.hpp" defines `starter_files`: those of data/starter/.
function(parlor_embed_starter id)
  parlor_glob(files data/starter/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(SIZE "${file}" size)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "EmbeddedFile{\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(CONFIGURE OUTPUT "${generated}/${id}_data/${id}/data/starter.hpp" @ONLY CONTENT [[
#pragma once
#include <array>
#include "engine/game.hpp"
namespace parlor::@id@ { inline constexpr std::array starter_files{@entries@}; }
]])
endfunction()

# `<id>_data`: the text of each file in data/. "<id>/data/rules_toml.hpp" defines `rules_toml`, and so on.
# "<id>/game.hpp" declares the `make_game` that game.cpp defines.
function(parlor_embed_data id)
  parlor_glob(files data/*.*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER "${name}" name)
    file(READ "${file}" text)
    file(CONFIGURE OUTPUT "${generated}/${id}_data/${id}/data/${name}.hpp" @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace parlor::@id@ { inline constexpr std::string_view @name@ = R"embedded(@text@)embedded"; }
]])
  endforeach()
  parlor_embed_starter(${id})
  file(CONFIGURE OUTPUT "${generated}/${id}_data/${id}/game.hpp" @ONLY CONTENT [[
#pragma once
#include "engine/game.hpp"
namespace parlor::@id@ { std::unique_ptr<Game> make_game(); }
]])
  add_library(${id}_data INTERFACE)
  target_include_directories(${id}_data SYSTEM INTERFACE "${generated}/${id}_data")
endfunction()

# Sets `result` to those of the games that run C++ in the browser: they have a `<game>_client` and a `<game>.wasm`.
function(parlor_games_with_clients result)
  set(found "")
  foreach(game IN LISTS ARGN)
    if(TARGET ${game}_client)
      list(APPEND found ${game})
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# games.cpp: `all_games` of src/cli/games.hpp, from PARLOR_GAMES.
list(TRANSFORM PARLOR_GAMES REPLACE "(.+)" "#include \"\\1/game.hpp\"\n" OUTPUT_VARIABLE game_includes)
list(JOIN game_includes "" game_includes)
list(TRANSFORM PARLOR_GAMES REPLACE "(.+)" "  games.push_back(\\1::make_game())" OUTPUT_VARIABLE game_statements)
# A list's separator is a semicolon, which here ends each statement.
file(CONFIGURE OUTPUT "${generated}/games.cpp" @ONLY CONTENT [[
#include "cli/games.hpp"
@game_includes@
parlor::Games parlor::all_games() {
  Games games;
@game_statements@;
  return games;
}
]])
