find_package(GTest CONFIG REQUIRED)

parlor_games_with_clients(game_clients ${PARLOR_GAMES} paddles)
list(TRANSFORM game_clients APPEND _client)

file(GLOB game_targets CONFIGURE_DEPENDS ../games/*/tests/fuzz.cpp)
add_library(fuzz_targets STATIC fuzz/shell_target.cpp fuzz/targets.cpp ${game_targets})
target_include_directories(fuzz_targets PUBLIC . ../games)
target_link_libraries(fuzz_targets PUBLIC host game_list ${game_clients} GTest::gtest)
target_compile_options(fuzz_targets PRIVATE -O0)

# Only the `fuzz` preset compiles it so that libFuzzer can see what an input reaches.
add_executable(parlor-fuzz fuzz/main.cpp)
target_link_libraries(parlor-fuzz PRIVATE fuzz_targets)
target_link_options(parlor-fuzz PRIVATE -fsanitize=fuzzer)

file(GLOB test_sources CONFIGURE_DEPENDS ../games/*/tests/*_test.cpp */*_test.cpp)
add_executable(parlor-tests ${test_sources})
# With PARLOR_UNITY, the tests of one folder are one source.
set_target_properties(parlor-tests PROPERTIES UNITY_BUILD ${PARLOR_UNITY} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS test_sources)
  string(REGEX MATCH "([a-z]+)/(tests/)?[a-z_]+\\.cpp$" _ "${source}")
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${CMAKE_MATCH_1}")
endforeach()
target_link_libraries(parlor-tests PRIVATE net simulation paddles fuzz_targets GTest::gmock_main)
if(WIN32)
  target_link_libraries(parlor-tests PRIVATE resources)
endif()
# Optimising the tests themselves takes far longer than it saves. What they test is optimised as usual.
target_compile_options(parlor-tests PRIVATE -O0)
