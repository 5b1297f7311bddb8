target_sources(footfall PRIVATE
  csv.cpp database.cpp frames.cpp output_file.cpp overwriting.cpp remaining.cpp replacement.cpp
  result_folder.cpp summary.cpp tables.cpp trajectories.cpp trajectory_file.cpp)
