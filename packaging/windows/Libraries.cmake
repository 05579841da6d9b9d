# What the Windows build needs beyond what libraries.sh installs for find_package.

link_libraries(iphlpapi mswsock winmm ws2_32)

add_compile_definitions(_WIN32_WINNT=0x0A00 NOGDI WIN32_LEAN_AND_MEAN MINIUPNP_STATICLIB SODIUM_STATIC UTF8PROC_STATIC ZIP_STATIC)
# A socket moves to its room's loop, which one that is tied to a completion port cannot do everywhere.
add_compile_definitions(BOOST_ASIO_DISABLE_IOCP)
# As much stack as a thread has on Linux.
add_link_options(-Wl,--stack,8388608)
add_link_options($<$<CONFIG:Release>:-s>)
# In C++23 the headers define type_info's ==, which MinGW's libstdc++ 12 defines too (GCC bug 110572).
add_link_options(-Wl,--allow-multiple-definition)
