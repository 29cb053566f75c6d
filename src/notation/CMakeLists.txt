nimsweep_sources(model axis.cpp choice.cpp decimal.cpp english.cpp game.cpp graph_csv.cpp move.cpp number.cpp strings.cpp)
