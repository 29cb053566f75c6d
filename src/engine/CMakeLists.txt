nimsweep_layer(
  engine
  engines.cpp
  exact/box_solver.cpp
  exact/chances.cpp
  exact/faces.cpp
  exact/formulas.cpp
  exact/harvest.cpp
  exact/layout.cpp
  exact/one_pile.cpp
  exact/outlooks.cpp
  exact/plan_shape.cpp
  exact/pooled_rows.cpp
  exact/ring.cpp
  exact/row_kernel.cpp
  exact/row_plans.cpp
  exact/solver.cpp
  exact/tile_solver.cpp
  forward/descent.cpp
  forward/solver.cpp
  forward/steps.cpp
  graph/best_reply.cpp
  graph/grid_graph.cpp
  graph/judges.cpp
  graph/kernel.cpp
  graph/size.cpp
  graph/solver.cpp
  graph/values.cpp
  heaps/kernels.cpp
  heaps/nim.cpp
  heaps/octal.cpp
  heaps/octal_tables.cpp
  limit/atlas.cpp
  limit/chain.cpp
  limit/descent.cpp
  limit/long_run.cpp
  limit/rate.cpp
  limit/two_piles.cpp
  memory.cpp
  perfect_play.cpp
  simulate/game_kernel.cpp
  simulate/interval.cpp
  simulate/key_tables.cpp
  simulate/lane_piles.cpp
  simulate/lane_tables.cpp
  simulate/lockstep.cpp
  simulate/simulator.cpp
  simulate/sliced.cpp
  simulate/stream.cpp
  simulate/targets.cpp
  solver.cpp)
target_link_libraries(
  nimsweep_engine
  PUBLIC nimsweep_model OpenMP::OpenMP_CXX
  PRIVATE hwy::hwy Eigen3::Eigen Random123)
# Highway includes these again for each instruction set.
set_source_files_properties(simulate/targets.cpp exact/row_kernel.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The callers share the work among threads; Eigen must not start more.
target_compile_definitions(nimsweep_engine PRIVATE EIGEN_DONT_PARALLELIZE)
if(NIMSWEEP_SANITIZE)
  # At -O1, instrumenting the unrolled kernels of every target takes three times as long.
  set_source_files_properties(simulate/targets.cpp PROPERTIES COMPILE_OPTIONS -Og)
endif()
