nimsweep_layer(
  sweep
  atlas_job.cpp
  budget.cpp
  coordinator.cpp
  cores.cpp
  cutter.cpp
  destination.cpp
  dispatch.cpp
  engine_thread.cpp
  grid_jobs.cpp
  launcher.cpp
  mailbox.cpp
  scheduler.cpp
  signals.cpp
  worker.cpp
  world.cpp)
target_link_libraries(nimsweep_sweep PUBLIC nimsweep_engine nimsweep_store MPI::MPI_CXX Threads::Threads)
