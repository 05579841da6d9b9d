# The archive for Linux.

install(TARGETS parlor RUNTIME DESTINATION .)
install(FILES ../parlor.service DESTINATION .)
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_SOURCE_DIR}/build")
set(CPACK_PACKAGE_FILE_NAME parlor-${PROJECT_VERSION}-linux-${PARLOR_TARGET})
include(../Archive.cmake)
