get_target_property(interpreter footfall_python FOOTFALL_INTERPRETER)
add_test(NAME Python.Package COMMAND ${interpreter} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(Python.Package PROPERTIES
  ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python" LABELS python TIMEOUT 600 COST 30)
