parlor_schema(towers towers.fbs)

# What the host and the browser both run.
parlor_module(towers_shared . SOURCES shared/*.cpp
  USES core)

# data/maps/NUMBER-ID.txt, in order.
file(GLOB map_files CONFIGURE_DEPENDS data/maps/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${map_files})
set(maps "")
foreach(map_file IN LISTS map_files)
  string(REGEX REPLACE ".*/[0-9]+-(.+)\\.txt" "\\1" id "${map_file}")
  file(READ "${map_file}" text)
  string(APPEND maps "BuiltInMap{\"${id}\", R\"(${text})\"},\n")
endforeach()
configure_file(shared/built_in_maps.cpp.in "${generated}/towers_maps.cpp" @ONLY)
target_sources(towers_shared PRIVATE "${generated}/towers_maps.cpp")

# The browser's side. The host's build has it only for tests.
parlor_module(towers_client . SOURCES client/*.cpp
  USES towers_shared towers_schema)
set_target_properties(towers_client PROPERTIES EXCLUDE_FROM_ALL ON)

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  parlor_wasm_module(towers SOURCES client/exports.cpp USES towers_client)
  return()
endif()

parlor_module(towers . SOURCES *.cpp bots/*.cpp sim/*.cpp io/*.cpp
  USES towers_shared engine)
parlor_embed_text("${generated}/towers_rules.cpp" towers/sim/rulebook.hpp
  parlor::towers::default_rules_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/rules.toml")
target_sources(towers PRIVATE "${generated}/towers_rules.cpp")

parlor_contribute(parlor-bench bench/towers_bench.cpp)
parlor_contribute(parlor-tests tests/*_test.cpp)
