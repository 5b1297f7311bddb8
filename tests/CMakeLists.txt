find_package(GTest REQUIRED)
include(GoogleTest)

# One program for most tests, since linking costs more than running them. Folders add sources.
add_executable(footfall_tests)
target_include_directories(footfall_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(footfall_tests PRIVATE FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising the tests themselves under sanitisers takes longer than it saves.
string(REGEX MATCH "-fsanitize" sanitised "${CMAKE_CXX_FLAGS}")
target_compile_options(footfall_tests PRIVATE $<IF:$<BOOL:${sanitised}>,-O0,-O1>)
target_link_libraries(footfall_tests PRIVATE
  footfall ${FOOTFALL_LIBRARIES} GTest::gmock GTest::gtest_main)

foreach(part support geometry scene population kernels planning paths regions simulation models
             building results study session doctor verify cli cuda_check gpu_check random fuzz)
  add_subdirectory(${part})
endforeach()
if(FOOTFALL_HAS_VIEWER)
  add_subdirectory(viewer)
endif()
if(FOOTFALL_HAS_IMPORTER)
  add_subdirectory(importer)
endif()
if(TARGET footfall_python)
  add_subdirectory(python)
endif()

gtest_discover_tests(footfall_tests DISCOVERY_MODE PRE_TEST)
