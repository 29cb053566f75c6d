target_sources(nimsweep_model PRIVATE game.cpp subtraction.cpp)
