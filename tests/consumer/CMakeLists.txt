# A user's project, built against an installed hoshi by tests/cli/test_project.py.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(RULES_ONLY)
  find_package(hoshi REQUIRED COMPONENTS rules)
  foreach(program play count)
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE hoshi::rules)
  endforeach()
  # Linking every file of the library shows that none needs anything from hoshi::hoshi.
  add_executable(whole play.cpp)
  target_link_libraries(whole PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,hoshi::rules>)
else()
  find_package(hoshi REQUIRED)
  add_executable(consumer main.cpp)
  target_link_libraries(consumer PRIVATE hoshi::hoshi)
endif()
