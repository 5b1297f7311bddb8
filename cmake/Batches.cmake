# Most of a source's compile time goes on library headers, so the sources of a folder are compiled
# in batches. Private helpers in one folder therefore need distinct names. A source with options of
# its own stays alone.
function(footfall_compile_in_batches)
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
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME folder)
      if(NOT DEFINED ${target}_${folder})
        set(${target}_${folder} 0)
      endif()
      math(EXPR batch "${${target}_${folder}} / 14")
      math(EXPR ${target}_${folder} "${${target}_${folder}} + 1")
      set_source_files_properties(${source} TARGET_DIRECTORY ${target}
        PROPERTIES UNITY_GROUP ${folder}_${batch})
    endforeach()
  endforeach()
endfunction()
