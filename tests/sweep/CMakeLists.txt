nimsweep_unit_tests(sweep dispatch_test.cpp scheduler_test.cpp)

add_executable(dispatch_cost ../benchmarks/dispatch_cost.cpp)
target_link_libraries(dispatch_cost PRIVATE nimsweep_sweep)
