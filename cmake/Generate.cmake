# Sources that the build writes.

find_program(FLATC flatc REQUIRED)
set(generated "${PROJECT_BINARY_DIR}/generated")
# Outside the preset's folder, so that tsconfig.json and editors find it in one place.
set(generated_ts "${PROJECT_SOURCE_DIR}/build/generated")

add_custom_target(schemas)

# `<name>_schema`: a FlatBuffers schema's C++ header. The host's build writes its TypeScript as well.
function(parlor_schema name schema)
  cmake_path(ABSOLUTE_PATH schema)
  set(header "${generated}/${name}/${name}_generated.h")
  add_custom_command(OUTPUT "${header}" DEPENDS "${schema}" VERBATIM
    COMMAND "${FLATC}" --cpp --cpp-std c++17 --scoped-enums -o "${generated}/${name}" "${schema}")
  add_library(${name}_schema INTERFACE "${header}")
  target_include_directories(${name}_schema SYSTEM INTERFACE "${generated}/${name}")
  add_dependencies(schemas ${name}_schema)
  set_property(GLOBAL APPEND PROPERTY parlor_schemas "${schema}")
endfunction()

# Builds each game's WebAssembly, bundles it with the TypeScript, and sets `result` to a source that embeds it all.
function(parlor_web_client result)
  find_program(NODE node REQUIRED)
  set(wasm "${PROJECT_BINARY_DIR}/wasm")
  parlor_games_with_clients(games ${PARLOR_GAMES})
  list(APPEND games views)
  list(TRANSFORM games REPLACE "(.+)" "${wasm}/\\1.wasm" OUTPUT_VARIABLE modules)
  include(ExternalProject)
  ExternalProject_Add(wasm SOURCE_DIR "${PROJECT_SOURCE_DIR}" BINARY_DIR "${wasm}" PREFIX "${wasm}-steps"
    CMAKE_ARGS --toolchain "${PROJECT_SOURCE_DIR}/cmake/wasm-toolchain.cmake" -DCMAKE_BUILD_TYPE=MinSizeRel
               "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" -DPARLOR_UNITY=${PARLOR_UNITY}
    INSTALL_COMMAND "" BUILD_ALWAYS ON BUILD_BYPRODUCTS ${modules} LOG_CONFIGURE ON LOG_OUTPUT_ON_FAILURE ON)

  get_property(schemas GLOBAL PROPERTY parlor_schemas)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS web/*)
  foreach(game IN LISTS PARLOR_GAMES)
    file(GLOB_RECURSE own CONFIGURE_DEPENDS games/${game}/web/*)
    list(APPEND inputs ${own})
  endforeach()
  set(source "${generated}/assets.cpp")
  add_custom_command(OUTPUT "${source}" COMMENT "Bundling the web client" VERBATIM
    DEPENDS wasm ${modules} ${schemas} ${inputs} package-lock.json
    COMMAND "${FLATC}" --ts --gen-object-api -o "${generated_ts}" ${schemas}
    COMMAND "${CMAKE_COMMAND}" "-Dfolder=${generated_ts}" -P cmake/SchemaModules.cmake
    COMMAND "${NODE}" web/bundle.mjs "${wasm}" "${source}" ${PARLOR_GAMES}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  set(${result} "${source}" PARENT_SCOPE)
endfunction()
