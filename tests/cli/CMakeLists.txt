nimsweep_unit_tests(cli config_file_test.cpp options_test.cpp table_test.cpp values_test.cpp
                    watchdog_test.cpp)
