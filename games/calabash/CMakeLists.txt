parlor_schema(calabash calabash.fbs)

# What the host and the browser both run.
parlor_module(calabash_shared . SOURCES shared/*.cpp
  USES core calabash_schema)

# The browser's side. The host's build has it only for tests.
parlor_module(calabash_client . SOURCES client/*.cpp
  USES calabash_shared)
set_target_properties(calabash_client PROPERTIES EXCLUDE_FROM_ALL ON)

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  parlor_wasm_module(calabash SOURCES client/exports.cpp USES calabash_client)
  return()
endif()

parlor_module(calabash . SOURCES *.cpp bots/*.cpp sim/*.cpp io/*.cpp
  USES calabash_shared engine)
parlor_embed_text("${generated}/calabash_rules.cpp" calabash/io/rules_file.hpp
  parlor::calabash::default_rules_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/rules.toml")
target_sources(calabash PRIVATE "${generated}/calabash_rules.cpp")

parlor_contribute(parlor-tests tests/*_test.cpp)
