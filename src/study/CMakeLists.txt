nimsweep_sources(model bounds.cpp cell.cpp description.cpp forward.cpp grid.cpp)
