# The program holds its pages and its data, so it is all that has to be installed.

include(GNUInstallDirs)
install(TARGETS parlor)
install(FILES parlor.service DESTINATION lib/systemd/system)
install(FILES parlor.desktop DESTINATION share/applications)
install(FILES ../web/art/logo.svg DESTINATION share/icons/hicolor/scalable/apps RENAME parlor.svg)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

include(PageLicences.cmake)
parlor_install_page_licences(${CMAKE_INSTALL_DOCDIR}/licences)
# These are compiled in, in whole or in part. The other libraries are packages of their own.
foreach(package IN ITEMS libboost-dev libboost1.81-dev libc++-19-dev-wasm32 libcli11-dev libflatbuffers-dev libfmt-dev
                         libspdlog-dev libsqlitecpp-dev libtomlplusplus-dev nlohmann-json3-dev wasi-libc)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package}.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_CONTACT "The Parlor project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Five games for any browser, served by one program")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "One person starts it, and friends open a link. Bots fill the empty seats.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "curl, xdg-utils, zenity | kdialog | x11-utils")
include(CPack)
