# `pinned.wasm`, which plays the lines of games/*/tests/pinned.txt for tests/same-in-wasm.mjs. Only ./check builds it.
#
# It links the browser's own `core` and `<game>_shared`. The rest of all the games is two unity sources, which
# compile fastest:
#   pinned_sim   sim/ and bots/, without exceptions and without system libraries, as the browser's code is built
#   pinned_wasm  game.cpp, match.cpp and io/. These may contain `try`, but a `throw` traps.
# A function that is left out, such as an importer, becomes an import, which fails the check if it is called.

parlor_glob(engine_sources src/engine/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/(folder|looks_json|pack|pack_kind|unicode|zip)\\.cpp$")
add_library(pinned_engine OBJECT ${engine_sources})
add_library(pinned_sim OBJECT)
add_executable(pinned_wasm tests/engine/pinned_main.cpp "${generated}/games.cpp")

parlor_header_libraries(pinned_headers boost fmt nlohmann toml++)
target_include_directories(pinned_headers INTERFACE src games tests)
target_compile_definitions(pinned_headers INTERFACE FMT_HEADER_ONLY)
foreach(target IN ITEMS pinned_engine pinned_sim pinned_wasm)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${target} PRIVATE pinned_headers)
endforeach()
target_compile_options(pinned_sim PRIVATE -O0)
# WASI's libc++ hides std::ifstream, which toml++ and the games name in functions that are never called here.
file(CONFIGURE OUTPUT "${generated}/fstream.hpp" CONTENT "#include <version>\n#undef _LIBCPP_HAS_NO_FILESYSTEM\n")
foreach(target IN ITEMS pinned_engine pinned_wasm)
  target_compile_options(${target} PRIVATE -O0 -fexceptions -frtti -include "${generated}/fstream.hpp")
endforeach()
target_link_libraries(pinned_wasm PRIVATE pinned_engine pinned_sim)
target_link_options(pinned_wasm PRIVATE -Wl,--allow-undefined -Wl,-z,stack-size=8388608)
set_target_properties(pinned_wasm PROPERTIES OUTPUT_NAME pinned SUFFIX .wasm)

# Adds the game in the current folder, with the named sources of its io/ or else all of them. Its
# tests/wasm_stubs.cpp, if it has one, stands in for what needs a system library.
function(parlor_pin_in_wasm id)
  set(io ${ARGN})
  if(NOT io)
    set(io *.cpp)
  endif()
  list(TRANSFORM io PREPEND io/)
  parlor_glob(simulation sim/*.cpp sim/*/*.cpp bots/*.cpp bots/*/*.cpp)
  parlor_glob(rest *.cpp ${io} tests/wasm_stubs.cpp)
  target_sources(pinned_sim PRIVATE ${simulation})
  target_sources(pinned_wasm PRIVATE ${rest})
  target_link_libraries(pinned_headers INTERFACE ${id}_shared ${id}_data)
endfunction()
