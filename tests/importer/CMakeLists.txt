# The importer is tested through the command, so that no test links GDAL.
target_sources(footfall_cli_tests PRIVATE
  command_test.cpp dxf_test.cpp fixture.cpp indoor_test.cpp map_test.cpp picture_test.cpp
  samples_test.cpp tutorial_test.cpp units_test.cpp vadere_test.cpp)

if(TARGET footfall_python)
  get_target_property(interpreter footfall_python FOOTFALL_INTERPRETER)
  add_test(NAME Import.AgreesWithEzdxf
    COMMAND ${interpreter} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Import.AgreesWithEzdxf PROPERTIES
    ENVIRONMENT "FOOTFALL_PROGRAM=$<TARGET_FILE:footfall_cli>" LABELS python TIMEOUT 300 COST 10)
endif()
