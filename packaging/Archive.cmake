# What every archive holds beside its program.

install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" "${PROJECT_SOURCE_DIR}/LICENSE"
  DESTINATION .)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PARLOR_LIBRARIES}/licences" DESTINATION .)
include("${CMAKE_CURRENT_LIST_DIR}/PageLicences.cmake")
parlor_install_page_licences(licences)
include(CPack)
