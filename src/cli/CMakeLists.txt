nimsweep_layer(
  cli
  config_file.cpp
  decimal.cpp
  game_options.cpp
  lists.cpp
  numbers.cpp
  options.cpp
  output.cpp
  table.cpp
  values.cpp
  words.cpp)
target_link_libraries(nimsweep_cli PUBLIC nimsweep_engine PRIVATE Boost::program_options)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/sweeps/CMakeLists.txt)
  add_subdirectory(sweeps)

  add_executable(nimsweep main.cpp)
  target_link_libraries(nimsweep PRIVATE nimsweep_sweep_commands nimsweep_cli)
endif()
