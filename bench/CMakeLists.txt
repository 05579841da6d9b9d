parlor_glob(sources ../games/*/bench/*_bench.cpp)
set(host_benches child.cpp load.cpp neighbours.cpp packs.cpp running_host.cpp soak.cpp sockets.cpp statements.cpp
                 visitor.cpp)
add_executable(parlor-bench main.cpp ${host_benches} ${sources})
target_include_directories(parlor-bench PRIVATE . ../games)
target_link_libraries(parlor-bench PRIVATE ${PARLOR_GAMES} voxel_client game_list host CLI11::CLI11 Threads::Threads)
set_target_properties(parlor-bench PROPERTIES UNITY_BUILD ${PARLOR_UNITY} UNITY_BUILD_MODE GROUP)
set_source_files_properties(main.cpp ${host_benches} PROPERTIES UNITY_GROUP host)
