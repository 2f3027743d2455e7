# What `cmake --install` and CPack deliver. Nothing in it depends on the prefix.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/jogak)

install(FILES include/jogak.h TYPE INCLUDE)
install(TARGETS jogak_static jogak_shared EXPORT jogak-targets)
install(EXPORT jogak-targets NAMESPACE jogak:: DESTINATION ${package_folder})
write_basic_package_version_file(jogak-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/jogak-config.cmake ${PROJECT_BINARY_DIR}/jogak-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH prefix_from_pc_file ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH libraries_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH headers_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/jogak.pc.in jogak.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/jogak.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES LICENSE TYPE DOC)

if(JOGAK_COMMAND)
  install(TARGETS jogak_command)
  install(FILES docs/jogak.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES src/cli/completion.bash RENAME jogak
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR DEB)
# Debian requires an address. This one is reserved, and reaches nobody; a packager sets their own.
set(CPACK_PACKAGE_CONTACT "The jogak authors <jogak@jogak.invalid>" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "A C library and a command that find the regions of a bitmap, count their
distinct shapes, and fill holes with pieces of the same shape. The command
also judges solutions to Programmers problem 84021.")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianDocs.cmake)
set(CPACK_JOGAK_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/triggers)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++ (>= 4:16), default-jdk-headless, python3, nodejs (>= 26), kotlin, mono-mcs, golang-go")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME jogak-${PROJECT_VERSION})
string(REGEX REPLACE "[^A-Za-z0-9/_-]" "." root_pattern ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${root_pattern}/(build[^/]*|[.]git)(/|$)" "/node_modules/" "/__pycache__/" "_cache/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
