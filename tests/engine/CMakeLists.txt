nimsweep_unit_tests(engine atlas_test.cpp exact_test.cpp kernels_test.cpp limit_test.cpp
                    simulate_test.cpp stream_test.cpp)
