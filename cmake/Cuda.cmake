# Sets FOOTFALL_HAS_CUDA and, where it is true, how nvcc compiles.

set(FOOTFALL_HAS_CUDA OFF)
if(NOT FOOTFALL_CUDA)
  message(STATUS "Footfall: CPU-only build, as FOOTFALL_CUDA is off")
  return()
endif()

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "Footfall: CPU-only build, as no working CUDA toolkit was found")
  # Look again next time, in case one has been installed since.
  unset(CMAKE_CUDA_COMPILER CACHE)
  return()
endif()

# Code for sm_80 also runs on sm_86 and sm_89. Cards after sm_90 compile the PTX when they load it.
set(usual_architectures "75-real;80-real;90")
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES "${usual_architectures}" CACHE STRING "GPUs to compile for")
endif()
enable_language(CUDA)

# Earlier toolkits lack C++20, and CMake learnt to ask nvcc for it in 3.25.2.
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.0)
  message(STATUS "Footfall: CPU-only build, as the CUDA toolkit is older than version 12")
  return()
endif()
if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
endif()
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)

# With a static runtime, the same program starts on a machine that has no driver.
find_package(CUDAToolkit REQUIRED)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)

# The first line makes each operation round as it does on the CPU.
set(FOOTFALL_NVCC_OPTIONS
  -fmad=false -prec-div=true -prec-sqrt=true -ftz=false -Xcompiler=-ffp-contract=off
  -Xfatbin=-compress-all --expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra)
if(FOOTFALL_WERROR)
  list(APPEND FOOTFALL_NVCC_OPTIONS -Werror=all-warnings -Xcompiler=-Werror)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${FOOTFALL_NVCC_OPTIONS}>")

if(FOOTFALL_CCACHE AND NOT CMAKE_CUDA_COMPILER_LAUNCHER)
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${FOOTFALL_CCACHE})
endif()

set(FOOTFALL_HAS_CUDA ON)
message(STATUS "Footfall: CUDA ${CMAKE_CUDA_COMPILER_VERSION} for ${CMAKE_CUDA_ARCHITECTURES}")

# CMake would have nvcc make the PTX afresh for each of those, which is most of its time. The
# kernels use nothing that sm_75 lacks, so one PTX serves them all.
if(CMAKE_CUDA_ARCHITECTURES STREQUAL usual_architectures)
  set(CMAKE_CUDA_ARCHITECTURES OFF)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CUDA>:--generate-code=arch=compute_75,code=[compute_75,sm_75,sm_80,sm_90]>")
endif()
