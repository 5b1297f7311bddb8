target_sources(footfall PRIVATE
  batch.cpp check.cpp doctor.cpp find_paths.cpp planner.cpp prepare.cpp run.cpp start.cpp threads.cpp
  verify.cpp version.cpp)
