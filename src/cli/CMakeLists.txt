nimsweep_layer(
  cli
  classroom/board.cpp
  classroom/explanation.cpp
  classroom/game_presenters.cpp
  classroom/octal_pattern.cpp
  classroom/period_rule.cpp
  classroom/phrases.cpp
  classroom/pile_presenter.cpp
  classroom/presenter.cpp
  classroom/prompt.cpp
  classroom/record.cpp
  classroom/terminal_game.cpp
  commands/atlas.cpp
  commands/exact.cpp
  commands/export.cpp
  commands/limit.cpp
  commands/pattern.cpp
  commands/play.cpp
  commands/resume.cpp
  commands/simulate.cpp
  commands/solve.cpp
  commands/status.cpp
  options/config_file.cpp
  options/game.cpp
  options/options.cpp
  options/ruleset.cpp
  options/suggestions.cpp
  options/text.cpp
  options/values.cpp
  output/cell_rows.cpp
  output/console.cpp
  output/progress.cpp
  output/table.cpp
  output/two_levels.cpp
  parallel/computation.cpp
  parallel/dry_run.cpp
  parallel/grid_run.cpp
  parallel/runner.cpp
  parallel/session.cpp)
target_link_libraries(nimsweep_cli PUBLIC nimsweep_sweep PRIVATE Boost::program_options)

add_executable(nimsweep main.cpp)
target_link_libraries(nimsweep PRIVATE nimsweep_cli)
