cmake_minimum_required(VERSION 3.22)
project(footfall VERSION 0.1.0 LANGUAGES CXX)

option(FOOTFALL_CUDA "Build the CUDA back end where a toolkit is found" ON)
option(FOOTFALL_VIEWER "Build the viewer where its libraries are found" ${PROJECT_IS_TOP_LEVEL})
option(FOOTFALL_MPI "Build the program for batches on MPI where that is found" ${PROJECT_IS_TOP_LEVEL})
option(FOOTFALL_IMPORTER "Build the importer of drawings where GDAL is found" ${PROJECT_IS_TOP_LEVEL})
option(FOOTFALL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FOOTFALL_BATCHES "Compile the sources of each folder together, which is quicker" ON)
option(FOOTFALL_WERROR "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Batches)
include(Compiler)
include(Dependencies NO_POLICY_SCOPE)
include(Cuda)
include(Viewer)
include(Importer)

# One library; each folder adds its own sources to it.
add_library(footfall STATIC)
add_library(footfall::footfall ALIAS footfall)
target_compile_features(footfall PUBLIC cxx_std_20)
target_include_directories(footfall PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
target_include_directories(footfall PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(footfall PRIVATE FOOTFALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(footfall PRIVATE ${FOOTFALL_LIBRARIES})

add_subdirectory(kernels)
add_subdirectory(engine)
if(FOOTFALL_HAS_VIEWER)
  add_subdirectory(render)
endif()
add_subdirectory(cli)
if(FOOTFALL_HAS_IMPORTER)
  add_subdirectory(importer)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(python)
endif()
include(Install)
if(PROJECT_IS_TOP_LEVEL)
  include(Packages)
endif()

if(PROJECT_IS_TOP_LEVEL OR FOOTFALL_TESTS)
  add_subdirectory(bench)
endif()

if(FOOTFALL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# Highway has this source include itself once per instruction set.
set_source_files_properties(kernels/cpu/vector_stages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
footfall_compile_in_batches(footfall footfall_render footfall_render_hot footfall_bench
  footfall_path_bench footfall_tests footfall_cli_tests footfall_viewer_tests footfall_cuda_check
  footfall_import footfall_python)
