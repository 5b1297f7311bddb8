# Most of a small source's compile time goes on library headers and their templates, so sources are
# compiled in batches. Private helpers in one batch therefore need distinct names. A source with
# options of its own stays alone.
#
# `scope` is FOLDER or TARGET: what a batch keeps within. Batches of a whole target make a build
# quicker still, but the rebuild after one edit slower. `most` is the most sources in one.
function(footfall_compile_in_batches scope most)
  if(NOT FOOTFALL_BATCHES)
    return()
  endif()
  foreach(target IN LISTS ARGN)
    if(NOT TARGET ${target})
      continue()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # g++ takes an included source for a header, in which private types would be a fault.
    target_compile_options(${target} PRIVATE
      $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    get_target_property(home ${target} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home} NORMALIZE)
      set(group all)
      if(scope STREQUAL "FOLDER")
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
      endif()
      if(NOT DEFINED ${target}_${group})
        set(${target}_${group} 0)
      endif()
      math(EXPR batch "${${target}_${group}} / ${most}")
      math(EXPR ${target}_${group} "${${target}_${group}} + 1")
      set_source_files_properties(${source} TARGET_DIRECTORY ${target}
        PROPERTIES UNITY_GROUP ${group}_${batch})
    endforeach()
  endforeach()
endfunction()

# Has the targets read the library headers that most of them need from one precompiled copy. They
# must have the same definitions.
function(footfall_share_precompiled_headers first)
  if(NOT FOOTFALL_BATCHES OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    return()
  endif()
  set(headers algorithm array chrono cmath deque filesystem fstream functional future map memory
    numeric optional queue set span string unordered_map variant vector
    fmt/format.h tbb/enumerable_thread_specific.h tbb/parallel_for.h)
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(${first} PRIVATE ${headers})
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM ${first})
  endforeach()
  # Without these, ccache would keep nothing that is compiled with them.
  foreach(target IN LISTS first ARGN)
    get_target_property(launcher ${target} CXX_COMPILER_LAUNCHER)
    if(launcher MATCHES "ccache$")
      target_compile_options(${target} PRIVATE -fpch-preprocess)
      set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER
        "env;CCACHE_SLOPPINESS=pch_defines,time_macros;${launcher}")
    endif()
  endforeach()
endfunction()
