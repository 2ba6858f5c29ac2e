include(CMakeFindDependencyMacro)
find_dependency(fmt)
# find_package(hoshi COMPONENTS rules) asks only for what hoshi::rules links.
if(NOT hoshi_FIND_COMPONENTS STREQUAL "rules")
  find_dependency(TBB)
  find_dependency(ZLIB)
  find_dependency(LibArchive)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/hoshi-targets.cmake")
