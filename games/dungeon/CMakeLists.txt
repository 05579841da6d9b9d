if(NOT PARLOR_WASM)
  find_package(PNG REQUIRED)
  find_package(pugixml CONFIG REQUIRED)
  find_package(ZLIB REQUIRED)
  add_executable(dungeon-sheet EXCLUDE_FROM_ALL tests/print_sheet.cpp)
  target_link_libraries(dungeon-sheet PRIVATE dungeon)
endif()

parlor_game(dungeon USES PNG::PNG pugixml::pugixml ZLIB::ZLIB PkgConfig::sodium PkgConfig::zstd
  WASM_IO content_file.cpp content_parts.cpp modern_content.cpp run_format.cpp save_format.cpp saved_run.cpp)
