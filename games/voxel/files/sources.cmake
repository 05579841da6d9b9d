set(voxel_files
  files/desktop_chunk.cpp files/desktop_export.cpp files/desktop_import.cpp files/desktop_info.cpp files/folder.cpp
  files/jbt.cpp files/region.cpp files/world_command.cpp files/world_file.cpp files/world_info.cpp
  files/world_kind.cpp files/world_name.cpp files/zip.cpp)
set(voxel_file_tests tests/desktop_test.cpp tests/world_file_test.cpp)
