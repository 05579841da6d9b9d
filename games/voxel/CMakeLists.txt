if(NOT PARLOR_WASM)
  pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
  find_package(ZLIB REQUIRED)
endif()

parlor_game(voxel USES CLI11::CLI11 SQLiteCpp PkgConfig::lz4 ZLIB::ZLIB
  WASM_IO added_blocks.cpp blocks_file.cpp rules_file.cpp)

# Meshing, the horizon and rasterizing are libraries of their own, so that they can be built for speed. The rest of the
# browser's C++ is built for size.
parlor_module(voxel_meshing client/meshing SOURCES *.cpp USES voxel_shared)
parlor_module(voxel_horizon client/horizon SOURCES *.cpp USES voxel_shared)
parlor_module(voxel_raster client/raster SOURCES *.cpp USES voxel_meshing voxel_horizon)
set_target_properties(voxel_meshing voxel_horizon voxel_raster PROPERTIES EXCLUDE_FROM_ALL ON)
get_target_property(client_sources voxel_client SOURCES)
list(FILTER client_sources EXCLUDE REGEX "/client/(meshing|horizon|raster)/")
set_property(TARGET voxel_client PROPERTY SOURCES ${client_sources})
target_link_libraries(voxel_client PUBLIC voxel_meshing voxel_horizon voxel_raster)

add_executable(voxel-probe EXCLUDE_FROM_ALL tests/terrain_probe.cpp)
target_include_directories(voxel-probe PRIVATE ..)
target_link_libraries(voxel-probe PRIVATE voxel_shared)

if(PARLOR_WASM)
  target_compile_options(voxel_shared PRIVATE -O2)
  target_compile_options(voxel_meshing PRIVATE -O2)
  target_compile_options(voxel_horizon PRIVATE -O2)
  target_compile_options(voxel_raster PRIVATE -O2 -mnontrapping-fptoint -mbulk-memory)
  target_sources(voxel_wasm PRIVATE client/horizon/exports.cpp client/raster/exports.cpp)
  set_target_properties(voxel-probe PROPERTIES SUFFIX .wasm)
  parlor_wasm_module(voxel-bench EXCLUDE_FROM_ALL SOURCES bench/in_wasm.cpp USES voxel_meshing)
  target_include_directories(voxel-bench_wasm PRIVATE ..)
endif()
