target_sources(footfall PRIVATE
  allowed_ground.cpp blind_lines.cpp changes.cpp csv.cpp document.cpp document_text.cpp field.cpp
  fingerprint.cpp
  group_ways.cpp headway_parameters.cpp map_file.cpp memory.cpp model_parameters.cpp overrides.cpp parameters.cpp
  positions_file.cpp positions_layout.cpp presets.cpp read_behaviours.cpp read_crowds.cpp
  read_distribution.cpp read_doors.cpp read_events.cpp read_features.cpp read_flights.cpp
  read_floors.cpp read_goals.cpp read_members.cpp
  read_positions.cpp read_scene.cpp read_settings.cpp scene_draft.cpp
  settle_positions.cpp text_file.cpp words.cpp
  examples.cpp vertex_count.cpp)
