# Installs the licence of each npm package that the page may hold: all but the tools that only ./check uses.
function(parlor_install_page_licences destination)
  file(READ "${PROJECT_SOURCE_DIR}/package-lock.json" lock)
  file(GLOB licences RELATIVE "${PROJECT_SOURCE_DIR}/node_modules"
    "${PROJECT_SOURCE_DIR}/node_modules/*/[Ll][Ii][Cc][Ee][Nn]*" "${PROJECT_SOURCE_DIR}/node_modules/@*/*/[Ll][Ii][Cc][Ee][Nn]*")
  foreach(licence IN LISTS licences)
    cmake_path(GET licence PARENT_PATH package)
    string(JSON is_tool ERROR_VARIABLE absent GET "${lock}" packages "node_modules/${package}" dev)
    if(NOT is_tool)
      install(FILES "${PROJECT_SOURCE_DIR}/node_modules/${licence}" DESTINATION "${destination}/page/${package}")
    endif()
  endforeach()
endfunction()
