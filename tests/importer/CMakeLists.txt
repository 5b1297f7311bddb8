# The importer is tested through the command, so that no test links GDAL.
target_sources(footfall_cli_tests PRIVATE
  command_test.cpp dxf_test.cpp fixture.cpp indoor_test.cpp map_test.cpp picture_test.cpp
  samples_test.cpp stack_test.cpp symbols_test.cpp tutorial_test.cpp units_test.cpp vadere_test.cpp)

if(TARGET footfall_python)
  get_target_property(interpreter footfall_python FOOTFALL_INTERPRETER)
  function(add_import_test name file cost)
    add_test(NAME Import.${name}
      COMMAND ${interpreter} -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    set_tests_properties(Import.${name} PROPERTIES LABELS python TIMEOUT 600 COST ${cost}
      ENVIRONMENT "FOOTFALL_PROGRAM=$<TARGET_FILE:footfall_cli>;FOOTFALL_PYTHON=${interpreter}")
  endfunction()
  add_import_test(AgreesWithEzdxf test_ezdxf.py 10)
  add_import_test(IfcModels test_ifc.py 40)
endif()

if(FOOTFALL_FUZZER)
  set(reader drawing geometry large_overlays layer_names layers lines notes plan repair spatial_index
    dxf/curves dxf/door_swings dxf/entities dxf/file dxf/hatch dxf/model dxf/units)
  list(TRANSFORM reader REPLACE ".+" "${PROJECT_SOURCE_DIR}/importer/\\0.cpp")
  add_executable(footfall_fuzz_dxf fuzz_dxf.cpp ${reader})
  target_include_directories(footfall_fuzz_dxf PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(footfall_fuzz_dxf PRIVATE -fsanitize=fuzzer)
  target_link_options(footfall_fuzz_dxf PRIVATE -fsanitize=fuzzer)
  target_link_libraries(footfall_fuzz_dxf PRIVATE footfall ${FOOTFALL_LIBRARIES})
  set_target_properties(footfall_fuzz_dxf PROPERTIES
    OUTPUT_NAME footfall-fuzz-dxf
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  # Never built. With flags of its own the lint reads it apart from the other fuzzer, whose entry
  # point has the same name.
  add_library(footfall_fuzz_dxf OBJECT EXCLUDE_FROM_ALL fuzz_dxf.cpp)
  target_include_directories(footfall_fuzz_dxf PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(footfall_fuzz_dxf PRIVATE footfall ${FOOTFALL_LIBRARIES})
endif()
