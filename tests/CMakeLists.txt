find_package(GTest CONFIG REQUIRED)

get_property(game_tests GLOBAL PROPERTY parlor-tests_sources)
parlor_games_with_clients(game_clients)
list(TRANSFORM game_clients APPEND _client)
add_executable(parlor-tests ${game_tests}
  core/bit_stream_test.cpp core/geometry_test.cpp core/search_test.cpp
  game/every_game_test.cpp
  host/lobby_test.cpp host/room_test.cpp host/visit_test.cpp
  net/document_routes_test.cpp net/site_test.cpp
  store/documents_test.cpp store/replay_file_test.cpp store/store_test.cpp)
target_include_directories(parlor-tests PRIVATE .)
target_link_libraries(parlor-tests PRIVATE net game_list ${game_clients} GTest::gmock_main)
# Optimising the tests themselves takes far longer than it saves. What they test is optimised as usual.
target_compile_options(parlor-tests PRIVATE -O0)
