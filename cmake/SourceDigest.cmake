# Defines build_version(), with a digest of the engine's sources. Results are told apart by it, as
# nobody raises the version for each change to the model. This file is also the script for that.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${LIST} sources)
  set(digests "")
  foreach(source IN LISTS sources)
    file(SHA1 ${source} digest)
    string(APPEND digests ${digest})
  endforeach()
  string(SHA1 digest ${digests})
  string(SUBSTRING ${digest} 0 8 digest)
  file(WRITE ${OUTPUT} "#include \"footfall/version.hpp\"\n"
    "std::string_view footfall::build_version() { return \"${VERSION}+${digest}\"; }\n")
  return()
endif()

function(footfall_add_source_digest)
  set(patterns "")
  foreach(extension cpp hpp inl cu cuh)
    list(APPEND patterns
      ${PROJECT_SOURCE_DIR}/engine/*.${extension} ${PROJECT_SOURCE_DIR}/kernels/*.${extension})
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(list ${PROJECT_BINARY_DIR}/digest/sources.txt)
  set(output ${PROJECT_BINARY_DIR}/digest/build_version.cpp)
  file(GENERATE OUTPUT ${list} CONTENT "${sources}")
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DLIST=${list} -DOUTPUT=${output} -DVERSION=${PROJECT_VERSION}
      -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${sources} ${list} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(footfall PRIVATE ${output})
endfunction()
footfall_add_source_digest()
