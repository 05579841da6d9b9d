# The Windows zip.

enable_language(RC)
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)

set(logo "${PROJECT_SOURCE_DIR}/web/art/logo.svg")
foreach(size IN ITEMS 16 24 32 48 64 256)
  add_custom_command(OUTPUT ${size}.png DEPENDS "${logo}" VERBATIM
    COMMAND "${RSVG_CONVERT}" --width ${size} --output ${size}.png "${logo}")
  list(APPEND pictures ${size}.png)
endforeach()
add_custom_command(OUTPUT parlor.ico DEPENDS ${pictures} VERBATIM
  COMMAND "${ICOTOOL}" --create --output parlor.ico ${pictures})

configure_file(parlor.rc.in parlor.rc)
add_library(resources OBJECT "${CMAKE_CURRENT_BINARY_DIR}/parlor.rc")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/parlor.rc" PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/parlor.ico;${CMAKE_CURRENT_SOURCE_DIR}/parlor.manifest")

# A program either has a console, which a double click would show, or has none, and a shell does not wait for it.
# So parlor.exe has none, and parlor.com, which a shell prefers, only starts it and waits.
add_executable(parlor-console console.cpp)
target_link_libraries(parlor-console PRIVATE resources)
set_target_properties(parlor-console PROPERTIES OUTPUT_NAME parlor SUFFIX .com IMPORT_SUFFIX .com.a)
target_link_libraries(parlor PRIVATE resources)
set_target_properties(parlor PROPERTIES WIN32_EXECUTABLE ON)

install(TARGETS parlor parlor-console RUNTIME DESTINATION .)
set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_FILE_NAME parlor-${PROJECT_VERSION}-windows)
include(../Archive.cmake)
