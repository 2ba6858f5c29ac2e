include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/hoshi")
install(TARGETS hoshi hoshi_rules hoshi_kernels EXPORT hoshi-targets)
install(DIRECTORY lib/include/hoshi TYPE INCLUDE)
install(EXPORT hoshi-targets NAMESPACE hoshi:: DESTINATION "${package_dir}")
write_basic_package_version_file(hoshi-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/hoshi-config.cmake "${PROJECT_BINARY_DIR}/hoshi-config-version.cmake"
        DESTINATION "${package_dir}")
install(FILES LICENSE TYPE DOC RENAME copyright)

if(HOSHI_BUILD_CLI)
  # It must still find libraries that are not the system's, such as conda's.
  set_target_properties(hoshi_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS hoshi_cli)
  install(DIRECTORY data/ko-suite DESTINATION "${CMAKE_INSTALL_DATADIR}/hoshi")
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)
endif()

if(SKBUILD)
  # The wheel has the command, and so needs what an adapter for it is built from.
  install(FILES lib/include/hoshi/kernel.h DESTINATION "${SKBUILD_DATA_DIR}/include/hoshi"
          COMPONENT python)
  install(FILES examples/board.c DESTINATION "${SKBUILD_DATA_DIR}/share/doc/hoshi/examples"
          COMPONENT python)
endif()
