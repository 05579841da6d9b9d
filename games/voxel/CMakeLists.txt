parlor_schema(voxel voxel.fbs)

# What the host and the browser both run.
parlor_module(voxel_shared .
  SOURCES shared/blocks.cpp shared/building.cpp shared/chunk.cpp shared/message_codec.cpp
          terrain/flora.cpp terrain/generator.cpp terrain/geography.cpp terrain/noise.cpp terrain/underground.cpp
  USES core)

# The browser's side. The host's build has it only for tests and benchmarks.
parlor_module(voxel_meshing .
  SOURCES meshing/light.cpp meshing/mesher.cpp meshing/prepared.cpp meshing/vertices.cpp
  USES voxel_shared)
parlor_module(voxel_client .
  SOURCES client/aim.cpp client/atlas.cpp client/frame.cpp client/mesh_queue.cpp client/mesh_worker.cpp
          client/model.cpp client/session.cpp client/session_actions.cpp client/walker.cpp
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
parlor_module(voxel .
  SOURCES game.cpp match.cpp
          files/desktop_chunk.cpp files/desktop_export.cpp files/desktop_import.cpp files/desktop_info.cpp
          files/folder.cpp files/jbt.cpp files/region.cpp files/salvage.cpp files/sqlite_pages.cpp
          files/world_command.cpp files/world_file.cpp files/world_format.cpp files/world_info.cpp
          files/world_kind.cpp files/world_name.cpp files/world_reader.cpp files/world_transfer.cpp
          files/world_writer.cpp
          rules/blocks_file.cpp rules/rules_file.cpp rules/screen.cpp rules/workbench.cpp rules/world.cpp
  USES voxel_shared game CLI11::CLI11 SQLiteCpp PkgConfig::lz4)
parlor_embed_text("${generated}/voxel_rules.cpp" voxel/rules/data.hpp
  parlor::voxel::default_rules_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/rules.toml")
parlor_embed_text("${generated}/voxel_blocks.cpp" voxel/rules/data.hpp
  parlor::voxel::blocks_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/blocks.toml")
target_sources(voxel PRIVATE "${generated}/voxel_rules.cpp" "${generated}/voxel_blocks.cpp")

add_executable(voxel-probe EXCLUDE_FROM_ALL tests/terrain_probe.cpp)
target_link_libraries(voxel-probe PRIVATE voxel_shared)

parlor_contribute(parlor-bench bench/voxel_bench.cpp)
parlor_contribute(parlor-tests
  tests/blocks_test.cpp tests/meshing_test.cpp tests/moving_test.cpp tests/terrain_test.cpp tests/together_test.cpp
  tests/damage_test.cpp tests/desktop_test.cpp tests/quota_test.cpp tests/transfer_test.cpp tests/world_file_test.cpp)
