# Everything that nimsweep needs, with no root. See docs/installation.md.
name: nimsweep
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - make
  - pkg-config
  - git  # CMake fetches Random123, which conda-forge lacks.
  - openmpi
  - hdf5=*=mpi_openmpi*
  - libboost-devel
  - libhwy
  - eigen
  - fmt
  - gtest
  - python=3.13  # The newest Python often has no wheels yet for the analysis package.
  - pip
