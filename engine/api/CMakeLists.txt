target_sources(footfall PRIVATE
  batch.cpp check.cpp doctor.cpp find_paths.cpp live_run.cpp planner.cpp prepare.cpp run.cpp
  scene.cpp simulation.cpp start.cpp threads.cpp verify.cpp version.cpp)
