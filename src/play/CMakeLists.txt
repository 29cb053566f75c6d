target_sources(nimsweep_model PRIVATE match.cpp turn.cpp)
