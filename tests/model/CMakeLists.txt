nimsweep_unit_tests(model description_test.cpp game_test.cpp grid_test.cpp sequence_test.cpp
                    text_test.cpp turn_test.cpp)
