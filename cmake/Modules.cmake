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

string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" WASI PARLOR_WASM)
if(WIN32)
  set(system windows)
  set(other_system posix)
else()
  set(system posix)
  set(other_system windows)
endif()

# Sets `result` to the files that match patterns, which are relative to the current folder.
function(parlor_glob result)
  set(found "")
  if(ARGN)
    file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# A library whose headers are included by their path within src/ or games/. It sees the headers of what it USES and
# no others, since each folder is reached through a link of its own. That is what keeps includes one-way.
# SOURCES and HEADERS are patterns within the folder. With HEADERS, only those are visible, not the whole folder.
function(parlor_module name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "HEADERS;SOURCES;USES")
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  string(REGEX REPLACE "/$" "" folder "${folder}")
  list(TRANSFORM arg_HEADERS PREPEND "${folder}/")
  list(TRANSFORM arg_SOURCES PREPEND "${folder}/" REGEX "^[^/]")

  set(visible "${folder}")
  if(arg_HEADERS)
    parlor_glob(visible ${arg_HEADERS})
  endif()
  set(include_root "${PROJECT_BINARY_DIR}/visible/${name}")
  foreach(path IN LISTS visible)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE link)
    string(REGEX REPLACE "^(src|games)/" "${include_root}/" link "${link}")
    cmake_path(GET link PARENT_PATH parent)
    file(MAKE_DIRECTORY "${parent}")
    file(CREATE_LINK "${path}" "${link}" SYMBOLIC)
  endforeach()

  parlor_glob(sources ${arg_SOURCES})
  list(FILTER sources EXCLUDE REGEX "(/exports|_${other_system})\\.cpp$")
  if(sources)
    add_library(${name} STATIC ${sources})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${PARLOR_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${name} ${scope} "${include_root}")
  target_link_libraries(${name} ${scope} ${arg_USES})
endfunction()
