target_sources(nimsweep_model PRIVATE grundy_sequence.cpp nim_sum_judge.cpp octal_sequence.cpp
                                      pile.cpp pile_tables.cpp pile_turn.cpp)
