parlor_schema(royale royale.fbs)

# What the host and the browser both run.
parlor_module(royale_shared . SOURCES shared/*.cpp
  USES core royale_schema)

# The browser's side. The host's build has it only for tests.
parlor_module(royale_client . SOURCES client/*.cpp
  USES royale_shared)
set_target_properties(royale_client PROPERTIES EXCLUDE_FROM_ALL ON)

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  parlor_wasm_module(royale SOURCES client/exports.cpp USES royale_client)
  parlor_wasm_module(royale-probe EXCLUDE_FROM_ALL SOURCES tests/movement_probe.cpp USES royale_shared)
  return()
endif()

parlor_module(royale . SOURCES *.cpp bots/*.cpp sim/*.cpp io/*.cpp
  USES royale_shared engine)
parlor_embed_text("${generated}/royale_rules.cpp" royale/io/rules_file.hpp
  parlor::royale::default_rules_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/rules.toml")
target_sources(royale PRIVATE "${generated}/royale_rules.cpp")

add_executable(royale-probe EXCLUDE_FROM_ALL tests/movement_probe.cpp)
target_link_libraries(royale-probe PRIVATE royale_shared)

parlor_contribute(parlor-bench bench/royale_bench.cpp)
parlor_contribute(parlor-tests tests/*_test.cpp)
