# CMake 3.25 does not know WASI, and warns unless it finds this file.
