# What the program needs beyond the engines, and the Python wheel does not.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)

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
