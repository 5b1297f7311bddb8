# The importer is tested through the command, so that no test links GDAL.
target_sources(footfall_cli_tests PRIVATE command_test.cpp)
