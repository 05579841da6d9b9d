# The page reads views as they come and predicts nothing, so there is no WebAssembly.
if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  return()
endif()

find_package(PNG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

parlor_schema(dungeon dungeon.fbs)
parlor_module(dungeon .
  SOURCES game.cpp match.cpp art/sheet.cpp bots/bot.cpp
          files/kit.cpp files/level_import.cpp files/map_art.cpp files/map_kind.cpp files/map_source.cpp
          files/save_format.cpp files/saved_run.cpp files/scores.cpp
          rules/cells.cpp rules/content_file.cpp rules/generator.cpp rules/guide.cpp rules/harm.cpp rules/level.cpp
          rules/mobs.cpp rules/pack.cpp rules/percept.cpp rules/screen.cpp rules/stage.cpp
          rules/turn.cpp rules/world.cpp
          tiled/document.cpp tiled/map.cpp tiled/reading.cpp
  USES game dungeon_schema PNG::PNG pugixml::pugixml ZLIB::ZLIB PkgConfig::sodium PkgConfig::zstd)
parlor_embed_text("${generated}/dungeon_content.cpp" dungeon/rules/content.hpp
  parlor::dungeon::content_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/content.toml")
parlor_embed_text("${generated}/dungeon_sprites.cpp" dungeon/art/sheet.hpp
  parlor::dungeon::sprites_text "${CMAKE_CURRENT_SOURCE_DIR}/data/sprites.txt")
target_sources(dungeon PRIVATE "${generated}/dungeon_content.cpp" "${generated}/dungeon_sprites.cpp")

parlor_contribute(parlor-bench bench/dungeon_bench.cpp)
parlor_contribute(parlor-tests tests/items_test.cpp tests/map_art_test.cpp tests/maps_test.cpp
  tests/rules_test.cpp tests/run_test.cpp)
