nimsweep_unit_tests(store result_file_test.cpp side_files_test.cpp)
