add_executable(thread_tests threads_test.cpp)
target_link_libraries(thread_tests PRIVATE nimsweep_sweep GTest::gtest_main)
