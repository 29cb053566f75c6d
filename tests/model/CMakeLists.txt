nimsweep_unit_tests(model game_test.cpp grid_test.cpp rules_test.cpp sequence_test.cpp text_test.cpp)
