target_sources(
  nimsweep_model
  PRIVATE grundy_sequence.cpp
          heap_judge.cpp
          nim_sum_judge.cpp
          octal_sequence.cpp
          pile_turn.cpp
          position_index.cpp
          state_graph.cpp
          table_judge.cpp
          walk.cpp)
