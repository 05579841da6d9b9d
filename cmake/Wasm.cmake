# The browser's build.

# The system's include folder holds its C library too, so a header-only library is reached through a link.
find_path(FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h PATHS /usr/include /usr/local/include REQUIRED)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libraries")
file(CREATE_LINK "${FLATBUFFERS_INCLUDE}/flatbuffers" "${PROJECT_BINARY_DIR}/libraries/flatbuffers" SYMBOLIC)
include_directories(SYSTEM "${PROJECT_BINARY_DIR}/libraries")

# `<name>.wasm`: a module with no `main`, whose exports the page calls.
function(parlor_wasm_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "" "SOURCES;USES")
  add_executable(${name}_wasm ${arg_SOURCES} "${PROJECT_SOURCE_DIR}/src/core/port.cpp")
  set_target_properties(${name}_wasm PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .wasm EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
  target_link_libraries(${name}_wasm PRIVATE ${arg_USES})
  target_link_options(${name}_wasm PRIVATE -mexec-model=reactor -Wl,--strip-all)
endfunction()
