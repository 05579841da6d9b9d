parlor_game(towers WASM_IO map_file.cpp rules_file.cpp save_format.cpp)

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
