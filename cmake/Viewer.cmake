# Sets FOOTFALL_HAS_VIEWER. Where it is true, the target footfall_graphics brings the viewer's
# libraries; elsewhere FOOTFALL_VIEWER_ABSENCE says why not.

macro(leave_out_viewer reason)
  set(FOOTFALL_VIEWER_ABSENCE "${reason}")
  message(STATUS "Footfall: no viewer, as ${reason}")
  return()
endmacro()

set(FOOTFALL_VIEWER_PACKAGES
  "libegl-dev libgl1-mesa-dri libglfw3-dev libimgui-dev libstb-dev python3-glad")
set(FOOTFALL_HAS_VIEWER OFF CACHE INTERNAL "Read by the scripts")
if(NOT FOOTFALL_VIEWER)
  leave_out_viewer("FOOTFALL_VIEWER is off")
endif()

find_package(glfw3 3.3 QUIET)
find_program(FOOTFALL_GLAD glad)
find_path(FOOTFALL_EGL_INCLUDE EGL/egl.h)
find_library(FOOTFALL_EGL EGL)
# Debian's library holds the GLFW and OpenGL back ends, so their sources are not needed.
find_path(FOOTFALL_IMGUI_INCLUDE backends/imgui_impl_glfw.h PATH_SUFFIXES imgui)
find_library(FOOTFALL_IMGUI imgui)
find_path(FOOTFALL_STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb)
find_library(FOOTFALL_STB stb)

set(missing)
macro(require package)
  if(NOT (${ARGN}))
    list(APPEND missing ${package})
  endif()
endmacro()
require(libegl-dev FOOTFALL_EGL AND FOOTFALL_EGL_INCLUDE)
require(libglfw3-dev glfw3_FOUND)
require(libimgui-dev FOOTFALL_IMGUI AND FOOTFALL_IMGUI_INCLUDE)
require(libstb-dev FOOTFALL_STB AND FOOTFALL_STB_INCLUDE)
require(python3-glad FOOTFALL_GLAD)
if(missing)
  list(JOIN missing ", " missing)
  leave_out_viewer("these packages were missing: ${missing}")
endif()

# Another packager's ImGui may lack the back ends, which would otherwise fail the whole build.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_QUIET ON)
set(CMAKE_REQUIRED_INCLUDES ${FOOTFALL_IMGUI_INCLUDE})
set(CMAKE_REQUIRED_LIBRARIES ${FOOTFALL_IMGUI} ${FOOTFALL_STB} glfw ${CMAKE_DL_LIBS})
check_cxx_source_compiles([[
  #include <backends/imgui_impl_glfw.h>
  #include <backends/imgui_impl_opengl3.h>
  int main() { return ImGui_ImplGlfw_InitForOpenGL(nullptr, false) && ImGui_ImplOpenGL3_Init(); }
]] FOOTFALL_IMGUI_LINKS)
cmake_pop_check_state()
if(NOT FOOTFALL_IMGUI_LINKS)
  unset(FOOTFALL_IMGUI_LINKS CACHE)
  leave_out_viewer("${FOOTFALL_IMGUI} does not link with its GLFW and OpenGL back ends")
endif()

# Generated now and not in the build, so that the lint can read sources that include it.
set(glad ${PROJECT_BINARY_DIR}/glad)
if(NOT EXISTS ${glad}/include/glad/gl.h)
  # pip's PYTHONPATH would hide the system's modules, and glad is one.
  if(SKBUILD)
    set(outside_pip ${CMAKE_COMMAND} -E env --unset=PYTHONPATH)
  endif()
  execute_process(
    COMMAND ${outside_pip} ${FOOTFALL_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions=
            --out-path ${glad} c
    RESULT_VARIABLE glad_status)
  if(NOT glad_status EQUAL 0)
    leave_out_viewer("${FOOTFALL_GLAD} failed, or is older than version 2")
  endif()
endif()
set_source_files_properties(${glad}/src/gl.c PROPERTIES LANGUAGE CXX)

find_package(Threads REQUIRED)
add_library(footfall_graphics STATIC ${glad}/src/gl.c)
target_include_directories(footfall_graphics SYSTEM PUBLIC
  ${glad}/include ${FOOTFALL_EGL_INCLUDE} ${FOOTFALL_IMGUI_INCLUDE} ${FOOTFALL_STB_INCLUDE})
target_compile_definitions(footfall_graphics PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(footfall_graphics PUBLIC
  ${FOOTFALL_IMGUI} ${FOOTFALL_STB} glfw ${FOOTFALL_EGL} Threads::Threads ${CMAKE_DL_LIBS})
set(FOOTFALL_HAS_VIEWER ON CACHE INTERNAL "Read by the scripts")
