nimsweep_sources(model match.cpp turn.cpp)
