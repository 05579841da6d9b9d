# The program holds its pages and its data, so it is all that has to be installed.

include(GNUInstallDirs)
install(TARGETS parlor)
install(FILES parlor.service DESTINATION lib/systemd/system)
install(FILES ../README.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_CONTACT "The Parlor project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Five games for any browser, served by one program")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "One person starts it, and friends open a link. Bots fill the empty seats.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS xdg-utils)
include(CPack)
