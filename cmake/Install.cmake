# What `cmake --install` puts in place, and the Debian package of the same files.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(made "${PROJECT_BINARY_DIR}")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/bynine")

add_custom_command(
    OUTPUT "${made}/bynine.1"
    COMMAND awk -v "program=$<TARGET_FILE:bynine>" -v "version=${PROJECT_VERSION}" -v "page=${made}/bynine.1"
            -f "${CMAKE_CURRENT_LIST_DIR}/manual.awk" "${CMAKE_CURRENT_LIST_DIR}/bynine.1.in"
    DEPENDS bynine "${CMAKE_CURRENT_LIST_DIR}/manual.awk" "${CMAKE_CURRENT_LIST_DIR}/bynine.1.in"
    VERBATIM)
add_custom_target(manual ALL DEPENDS "${made}/bynine.1")

install(TARGETS bynine COMPONENT runtime)
install(FILES "${made}/bynine.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT runtime)
install(DIRECTORY examples TYPE DOC USE_SOURCE_PERMISSIONS COMPONENT runtime)
install(TARGETS libbynine-shared EXPORT bynine
        LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES host/include/bynine.h TYPE INCLUDE COMPONENT development)

install(EXPORT bynine NAMESPACE bynine:: FILE bynine-config.cmake DESTINATION "${package_folder}"
        COMPONENT development)
write_basic_package_version_file("${made}/bynine-config-version.cmake" COMPATIBILITY SameMinorVersion)
install(FILES "${made}/bynine-config-version.cmake" DESTINATION "${package_folder}" COMPONENT development)

# The prefix may be chosen as late as the installation, so paths start from the file's own folder.
file(RELATIVE_PATH headers_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/bynine.pc.in bynine.pc @ONLY)
install(FILES "${made}/bynine.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT development)

# dpkg-shlibdeps finds what is linked, but not the GL driver, the font or the time zones.
file(STRINGS ci/packages loaded_at_run_time REGEX "^run ")
string(REGEX REPLACE "(^|;)run " " " loaded_at_run_time "${loaded_at_run_time}")
string(STRIP "${loaded_at_run_time}" loaded_at_run_time)
string(REPLACE " " ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${loaded_at_run_time}")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also has the package run ldconfig
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_CONTACT "The bynine maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Travel-time matrices, itineraries, accessibility and maps. This package holds\nthe command, the C library and its header.")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
include(CPack)
