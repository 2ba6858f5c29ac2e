# hoshi_find(PACKAGE DEBIAN_NAME CONDA_NAME) finds a package, or notes it, so that one message can
# name all that is missing.
macro(hoshi_find package debian_name conda_name)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    string(APPEND missing_packages " ${package}")
    string(APPEND missing_on_debian " ${debian_name}")
    string(APPEND missing_on_conda " ${conda_name}")
  endif()
endmacro()

set(missing_packages "")
set(missing_on_debian "")
set(missing_on_conda "")

hoshi_find(xsimd libxsimd-dev xsimd)
hoshi_find(TBB libtbb-dev tbb-devel)
hoshi_find(fmt libfmt-dev fmt)
hoshi_find(ZLIB zlib1g-dev zlib)
hoshi_find(nlohmann_json nlohmann-json3-dev nlohmann_json)
hoshi_find(LibArchive libarchive-dev libarchive)
hoshi_find(utf8cpp libutfcpp-dev utfcpp)
if(HOSHI_BUILD_CLI)
  hoshi_find(CLI11 libcli11-dev cli11)
endif()
if(HOSHI_BUILD_TESTS)
  hoshi_find(GTest libgtest-dev gtest)
endif()
if(HOSHI_BUILD_BENCHMARKS)
  hoshi_find(benchmark libbenchmark-dev benchmark)
endif()

if(missing_packages)
  message(FATAL_ERROR
    " hoshi needs these libraries, which were not found:${missing_packages}\n"
    " On Debian or Ubuntu:  sudo apt-get install${missing_on_debian}\n"
    " With conda:           conda install -c conda-forge${missing_on_conda}\n"
    " If they are installed in an unusual place, name it in CMAKE_PREFIX_PATH.")
endif()

# utfcpp renamed its target in version 4.
set(utf8cpp_target "$<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>")
