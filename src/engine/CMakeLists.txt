nimsweep_layer(
  engine
  engines.cpp
  exact/chances.cpp
  exact/one_pile.cpp
  exact/pipeline.cpp
  exact/slabs.cpp
  exact/solver.cpp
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
# The callers share the work among threads; Eigen must not start more.
target_compile_definitions(nimsweep_engine PRIVATE EIGEN_DONT_PARALLELIZE)
