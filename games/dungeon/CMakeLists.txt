# The page reads views as they come and predicts nothing, so there is no WebAssembly.
if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  return()
endif()

find_package(PNG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

parlor_schema(dungeon dungeon.fbs)
parlor_module(dungeon . SOURCES *.cpp art/*.cpp bots/*.cpp io/*.cpp sim/*.cpp io/tiled/*.cpp
  USES engine dungeon_schema PNG::PNG pugixml::pugixml ZLIB::ZLIB PkgConfig::sodium PkgConfig::zstd)
parlor_embed_text("${generated}/dungeon_content.cpp" dungeon/sim/content.hpp
  parlor::dungeon::content_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/content.toml")
parlor_embed_text("${generated}/dungeon_sprites.cpp" dungeon/art/sheet.hpp
  parlor::dungeon::sprites_text "${CMAKE_CURRENT_SOURCE_DIR}/data/sprites.txt")
target_sources(dungeon PRIVATE "${generated}/dungeon_content.cpp" "${generated}/dungeon_sprites.cpp")

parlor_contribute(parlor-bench bench/dungeon_bench.cpp)
parlor_contribute(parlor-tests tests/*_test.cpp)
