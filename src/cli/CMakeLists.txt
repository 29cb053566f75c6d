nimsweep_layer(
  cli
  classroom/board.cpp
  classroom/condition.cpp
  classroom/explain.cpp
  classroom/pattern.cpp
  classroom/person.cpp
  classroom/play.cpp
  classroom/solve.cpp
  classroom/wording.cpp
  config_file.cpp
  decimal.cpp
  game_options.cpp
  limit.cpp
  lists.cpp
  numbers.cpp
  options.cpp
  output.cpp
  table.cpp
  values.cpp
  words.cpp)
target_link_libraries(nimsweep_cli PUBLIC nimsweep_engine PRIVATE Boost::program_options)

add_subdirectory(sweeps)

add_executable(nimsweep main.cpp)
target_link_libraries(nimsweep PRIVATE nimsweep_sweep_commands nimsweep_cli)
