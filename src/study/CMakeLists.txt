target_sources(nimsweep_model PRIVATE bounds.cpp cell.cpp description.cpp forward.cpp grid.cpp)
