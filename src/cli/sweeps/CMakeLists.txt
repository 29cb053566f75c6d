nimsweep_layer(
  sweep_commands
  atlas.cpp
  cell_table.cpp
  exact.cpp
  export.cpp
  footprint.cpp
  on_all_ranks.cpp
  progress_meter.cpp
  runner.cpp
  shell_words.cpp
  simulate.cpp
  status.cpp
  sweep.cpp)
target_link_libraries(nimsweep_sweep_commands PUBLIC nimsweep_cli nimsweep_sweep PRIVATE Boost::headers)
