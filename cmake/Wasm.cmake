# The browser's build.

find_path(PARLOR_SYSTEM_HEADERS flatbuffers/flatbuffers.h PATHS /usr/include /usr/local/include REQUIRED)

# A target for header-only libraries. The system's include folder holds its C library too, so each is reached
# through a link.
function(parlor_header_libraries name)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${name}")
  foreach(library IN LISTS ARGN)
    file(CREATE_LINK "${PARLOR_SYSTEM_HEADERS}/${library}" "${PROJECT_BINARY_DIR}/${name}/${library}" SYMBOLIC)
  endforeach()
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/${name}")
endfunction()

parlor_header_libraries(libraries flatbuffers)
link_libraries(libraries)

# `<name>.wasm`: a module with no `main`, whose exports the page calls.
function(parlor_wasm_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "" "SOURCES;USES")
  add_executable(${name}_wasm ${arg_SOURCES})
  set_target_properties(${name}_wasm PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .wasm EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
  target_link_libraries(${name}_wasm PRIVATE ${arg_USES})
  target_link_options(${name}_wasm PRIVATE -mexec-model=reactor -Wl,--strip-all)
endfunction()
