nimsweep_layer(
  store
  attributes.cpp
  cell_checks.cpp
  difference.cpp
  format.cpp
  graph.cpp
  hdf5.cpp
  provenance.cpp
  result_file.cpp
  saved_work.cpp
  sealed_file.cpp
  side_files.cpp)
# The only layer that sees HDF5.
target_link_libraries(
  nimsweep_store
  PUBLIC nimsweep_model MPI::MPI_CXX
  PRIVATE Boost::headers hdf5::hdf5 hdf5::hdf5_hl)
if(NIMSWEEP_SANITIZE)
  # From this layer up, optimizing the instrumented code takes far longer than running its tests.
  target_compile_options(nimsweep_store PUBLIC -O0)
endif()
