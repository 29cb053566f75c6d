# What the engines need. ProgramDependencies.cmake has the rest.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)

# Highway's own installation has a CMake package only from 1.0.4.
find_package(hwy 1.0 CONFIG QUIET)
if(NOT hwy_FOUND)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libhwy REQUIRED IMPORTED_TARGET GLOBAL libhwy>=1.0)
  add_library(hwy::hwy ALIAS PkgConfig::libhwy)
endif()

# Random123 is only headers, and not every package source has it.
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT RANDOM123_INCLUDE_DIR)
  message(NOTICE "Random123 is not installed, so it is fetched from GitHub. With no internet, pass "
          "-DRANDOM123_INCLUDE_DIR=FOLDER, where FOLDER holds Random123/philox.h.")
  include(FetchContent)
  FetchContent_Declare(
    random123
    GIT_REPOSITORY https://github.com/DEShawResearch/random123.git
    GIT_TAG 726a093cd9a73f3ec3c8d7a70ff10ed8efec8d13 # v1.14.0
    SOURCE_SUBDIR no-build)
  FetchContent_MakeAvailable(random123)
  set(RANDOM123_INCLUDE_DIR ${random123_SOURCE_DIR}/include)
endif()
add_library(Random123 INTERFACE IMPORTED)
target_include_directories(Random123 INTERFACE ${RANDOM123_INCLUDE_DIR})
