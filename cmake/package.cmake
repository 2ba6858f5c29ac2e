# `cpack` in the build folder makes a Debian package of all that `cmake --install` installs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hoshi authors")
set(CPACK_PACKAGE_DESCRIPTION "The hoshi command, and the C++ library with its headers.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
# dpkg-shlibdeps finds what the command needs. The static library needs what hoshi-config.cmake finds.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libarchive-dev, libfmt-dev, libtbb-dev, zlib1g-dev")
include(CPack)
