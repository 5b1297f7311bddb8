# CPack runs this on its staged files. The archive gets the engine's shared libraries, so that it
# runs where none is installed. A Debian package depends on them instead.

if(CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(root ${CPACK_TEMPORARY_DIRECTORY})
find_program(patchelf patchelf REQUIRED)
function(find_libraries_in folder file)
  execute_process(COMMAND ${patchelf} --set-rpath ${folder} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Every distribution has those left out, and graphics drivers need the system's own.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${root}/bin/footfall RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|gcc_s|m|pthread|rt|stdc\\+\\+|z)\\.so")
file(MAKE_DIRECTORY ${root}/lib/footfall)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE ${library} ${root}/lib/footfall/${name})
  find_libraries_in("$ORIGIN" ${root}/lib/footfall/${name})
endforeach()

file(GLOB programs ${root}/bin/*)
foreach(program IN LISTS programs)
  find_libraries_in("$ORIGIN/../lib/footfall" ${program})
endforeach()
