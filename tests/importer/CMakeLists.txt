# The importer is tested through the command, so that no test links GDAL.
target_sources(footfall_cli_tests PRIVATE
  command_test.cpp dxf_test.cpp fixture.cpp indoor_test.cpp map_test.cpp picture_test.cpp
  samples_test.cpp tutorial_test.cpp vadere_test.cpp)
