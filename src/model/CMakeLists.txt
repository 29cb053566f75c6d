nimsweep_layer(model bounds.cpp cell.cpp game.cpp grid.cpp pile.cpp rules.cpp sequence.cpp text.cpp)
