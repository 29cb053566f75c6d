# The engine alone, cross-compiled for 64-bit Arm and run under qemu. It takes every dependency as
# headers, so the machine needs no Arm library beyond the compiler's own.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
project(nimsweep_on_arm VERSION 0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(NIMSWEEP_UNITY ON)
set(CMAKE_CXX_FLAGS "-O2 -DNDEBUG -Wno-psabi")
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

find_package(OpenMP REQUIRED)
# Debian's cross-compilers search /usr/include after their own folders.
foreach(headers fmt::fmt hwy::hwy Eigen3::Eigen Random123 Boost::headers Boost::boost)
  add_library(${headers} INTERFACE IMPORTED)
endforeach()
target_include_directories(Eigen3::Eigen INTERFACE /usr/include/eigen3)

include(${PROJECT_SOURCE_DIR}/cmake/Layers.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Engine.cmake)

add_executable(known_answers known_answers.cpp libraries.cc)
target_include_directories(known_answers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(known_answers PRIVATE NIMSWEEP_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(known_answers PRIVATE nimsweep_engine)
