parlor_schema(voxel voxel.fbs)

# What the host and the browser both run.
parlor_module(voxel_shared . SOURCES shared/*.cpp shared/terrain/*.cpp
  USES core)

# The browser's side. The host's build has it only for tests and benchmarks.
parlor_module(voxel_meshing . SOURCES client/meshing/*.cpp
  USES voxel_shared)
parlor_module(voxel_client . SOURCES client/*.cpp
  USES voxel_meshing voxel_schema)
set_target_properties(voxel_meshing voxel_client PROPERTIES EXCLUDE_FROM_ALL ON)

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  # The rest of the browser's C++ is built for size.
  target_compile_options(voxel_shared PRIVATE -O2)
  target_compile_options(voxel_meshing PRIVATE -O2)
  parlor_wasm_module(voxel SOURCES client/exports.cpp USES voxel_client)
  parlor_wasm_module(voxel-bench EXCLUDE_FROM_ALL SOURCES bench/wasm_bench.cpp USES voxel_meshing)
  parlor_wasm_module(voxel-probe EXCLUDE_FROM_ALL SOURCES tests/terrain_probe.cpp USES voxel_shared)
  return()
endif()

pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
parlor_module(voxel . SOURCES *.cpp io/*.cpp sim/*.cpp
  USES voxel_shared engine CLI11::CLI11 SQLiteCpp PkgConfig::lz4)
parlor_embed_text("${generated}/voxel_rules.cpp" voxel/io/data.hpp
  parlor::voxel::default_rules_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/rules.toml")
parlor_embed_text("${generated}/voxel_blocks.cpp" voxel/io/data.hpp
  parlor::voxel::blocks_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/blocks.toml")
target_sources(voxel PRIVATE "${generated}/voxel_rules.cpp" "${generated}/voxel_blocks.cpp")

add_executable(voxel-probe EXCLUDE_FROM_ALL tests/terrain_probe.cpp)
target_link_libraries(voxel-probe PRIVATE voxel_shared)

parlor_contribute(parlor-bench bench/voxel_bench.cpp)
parlor_contribute(parlor-tests tests/*_test.cpp)
