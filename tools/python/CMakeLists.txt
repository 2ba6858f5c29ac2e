find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
             OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(hoshi_extension STABLE_ABI NB_SUPPRESS_WARNINGS ${bindings})
target_link_libraries(hoshi_extension PRIVATE hoshi_common)
foreach(library nanobind-static nanobind-static-abi3)
  if(TARGET ${library})
    target_compile_options(${library} PRIVATE -w)
  endif()
endforeach()

# The target hoshi_python leaves a package that works with PYTHONPATH=BUILD_DIR/python. Its Python
# files are links to the sources, and the extension's type stub is generated from the extension.
set(package "${PROJECT_BINARY_DIR}/python/hoshi")
set_target_properties(hoshi_extension PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}")

file(GLOB stale_links "${package}/*.py")
file(REMOVE "${package}/py.typed" ${stale_links})
file(MAKE_DIRECTORY "${package}")
file(GLOB sources CONFIGURE_DEPENDS hoshi/*.py hoshi/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK "${source}" "${package}/${name}" SYMBOLIC)
endforeach()

nanobind_add_stub(hoshi_python
  MODULE _core OUTPUT "${package}/_core.pyi" PYTHON_PATH "${package}" DEPENDS hoshi_extension)

if(SKBUILD)
  install(TARGETS hoshi_extension LIBRARY DESTINATION hoshi COMPONENT python)
  install(FILES "${package}/_core.pyi" DESTINATION hoshi COMPONENT python)
  install(TARGETS hoshi_cli RUNTIME DESTINATION hoshi/bin COMPONENT python)
  install(PROGRAMS command.py DESTINATION "${SKBUILD_SCRIPTS_DIR}" RENAME hoshi COMPONENT python)
  if(HOSHI_LICENSES)
    install(DIRECTORY "${HOSHI_LICENSES}/" DESTINATION "${SKBUILD_METADATA_DIR}/licenses/libraries"
            COMPONENT python)
  endif()
endif()
