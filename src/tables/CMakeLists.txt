target_sources(nimsweep_model PRIVATE grundy_sequence.cpp pile.cpp pile_tables.cpp)
