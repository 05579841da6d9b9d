parlor_game(towers WASM_IO kind_tables.cpp map_file.cpp progress.cpp rules_file.cpp save_format.cpp)

# The editor has the bot try a map, so the browser gets the rules of one board too.
if(PARLOR_WASM)
  parlor_module(towers_sim sim USES towers_shared SOURCES
    combat.cpp damage.cpp enemies.cpp enemy_abilities.cpp orders.cpp tower_grid.cpp units.cpp world.cpp)
  parlor_module(towers_bots bots SOURCES *.cpp USES towers_sim)
  target_link_libraries(towers_wasm PRIVATE towers_bots)
endif()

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
