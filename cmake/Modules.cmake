# How all of Parlor's C++ is compiled.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Fusing a multiply and an add rounds differently from one processor to the next. Nothing reads errno after
# a square root, and saying so lets several be taken at once.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
# Clang 19 blames us for a deprecated call inside libstdc++ 12's own stable_sort.
add_compile_options(-Wno-deprecated-declarations)

# Most of a build is spent on the same headers and templates over and over. With this on, a module is compiled
# as one source, so two of its files cannot give one name to private things.
option(PARLOR_UNITY "Compile each module as one source" OFF)

if(WIN32)
  set(system windows)
  set(other_system posix)
else()
  set(system posix)
  set(other_system windows)
endif()

# A library whose headers are included as "<folder's name>/...". It sees the headers of what it USES and no
# others, since each folder is reached through a link of its own. That is what keeps includes one-way.
function(parlor_module name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;USES")
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  string(REGEX REPLACE "/$" "" folder "${folder}")
  cmake_path(GET folder FILENAME prefix)
  set(include_root "${PROJECT_BINARY_DIR}/include/${prefix}")
  file(MAKE_DIRECTORY "${include_root}")
  file(CREATE_LINK "${folder}" "${include_root}/${prefix}" SYMBOLIC)

  list(TRANSFORM arg_SOURCES PREPEND "${folder}/")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  list(FILTER sources EXCLUDE REGEX "(/exports|/port|_${other_system})\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${include_root}")
  target_link_libraries(${name} PUBLIC ${arg_USES})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${PARLOR_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Hands sources to `parlor-tests` or `parlor-bench`, so that a game's folder can keep its own.
function(parlor_contribute program)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set_property(GLOBAL APPEND PROPERTY ${program}_sources ${sources})
endfunction()

# Sets `result` to the games that run C++ in the browser: those with a `<game>_client`, and so a `<game>.wasm`.
function(parlor_games_with_clients result)
  set(found "")
  foreach(game IN LISTS PARLOR_GAMES)
    if(TARGET ${game}_client)
      list(APPEND found ${game})
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()
