set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt 8 CONFIG REQUIRED)
find_package(hwy 1.0 CONFIG REQUIRED)

set(HDF5_PREFER_PARALLEL ON)
find_package(HDF5 COMPONENTS C HL)
if(NOT HDF5_FOUND OR NOT HDF5_IS_PARALLEL)
  message(
    FATAL_ERROR
      "nimsweep needs parallel HDF5, and found none or only a serial one (${HDF5_INCLUDE_DIRS}).\n"
      "  Debian, Ubuntu: apt-get install libhdf5-openmpi-dev\n"
      "  conda-forge:    conda install 'hdf5=*=mpi_openmpi*'\n"
      "  Elsewhere:      load a parallel HDF5 module, or pass -DHDF5_ROOT=FOLDER\n"
      "Then delete ${PROJECT_BINARY_DIR}/CMakeCache.txt and configure again.")
endif()

# Random123 is only headers, and not every package source has it.
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT RANDOM123_INCLUDE_DIR)
  include(FetchContent)
  FetchContent_Declare(
    random123
    GIT_REPOSITORY https://github.com/DEShawResearch/random123.git
    GIT_TAG v1.14.0
    GIT_SHALLOW ON
    SOURCE_SUBDIR no-build)
  FetchContent_MakeAvailable(random123)
  set(RANDOM123_INCLUDE_DIR ${random123_SOURCE_DIR}/include)
endif()
add_library(Random123 INTERFACE IMPORTED)
target_include_directories(Random123 INTERFACE ${RANDOM123_INCLUDE_DIR})
