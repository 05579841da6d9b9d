get_property(sources GLOBAL PROPERTY parlor-bench_sources)
add_executable(parlor-bench main.cpp ${sources})
target_include_directories(parlor-bench PRIVATE .)
target_link_libraries(parlor-bench PRIVATE ${PARLOR_GAMES} voxel_client store CLI11::CLI11)
