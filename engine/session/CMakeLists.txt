target_sources(footfall PRIVATE
  edit.cpp field_walker.cpp inspection.cpp person_report.cpp recorded_features.cpp recording.cpp
  run_records.cpp scene_file.cpp session.cpp weighed_ways.cpp
  live_events.cpp opening_loads.cpp path_study.cpp)
