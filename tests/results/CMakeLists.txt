target_sources(footfall_tests PRIVATE
  frames_test.cpp readers.cpp result_folder_test.cpp run_report_test.cpp summary_test.cpp
  tables_test.cpp trajectories_test.cpp)
