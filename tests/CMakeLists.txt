find_package(GTest REQUIRED)
include(GoogleTest)

# One program for most tests, since linking costs more than running them. They lie as the layers do.
set(folders kernels base geometry scene navigation planners simulation output run studies support)
list(TRANSFORM folders APPEND /*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
add_executable(footfall_tests ${sources})
target_include_directories(footfall_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(footfall_tests PRIVATE FOOTFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising the tests themselves under sanitisers takes longer than it saves.
string(REGEX MATCH "-fsanitize" sanitised "${CMAKE_CXX_FLAGS}")
target_compile_options(footfall_tests PRIVATE $<IF:$<BOOL:${sanitised}>,-O0,-O1>)
target_link_libraries(footfall_tests PRIVATE
  footfall ${FOOTFALL_LIBRARIES} GTest::gmock GTest::gtest_main)

foreach(part cli cuda_check gpu_check fuzz)
  add_subdirectory(${part})
endforeach()
if(FOOTFALL_HAS_VIEWER)
  add_subdirectory(render)
endif()
if(FOOTFALL_HAS_IMPORTER)
  add_subdirectory(importer)
endif()
if(TARGET footfall_python)
  add_subdirectory(python)
endif()

add_test(NAME Layers.AnIncludeAgainstThemFails COMMAND ${CMAKE_COMMAND}
  -DFOLDER=${PROJECT_SOURCE_DIR}/engine/output "-DALLOWED=engine/output/|engine/base/"
  -P ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake)
set_tests_properties(Layers.AnIncludeAgainstThemFails PROPERTIES
  PASS_REGULAR_EXPRESSION "goes against the[ \n]+layers")

gtest_discover_tests(footfall_tests DISCOVERY_MODE PRE_TEST)
