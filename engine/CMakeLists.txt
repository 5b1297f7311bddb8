foreach(part geometry scene population planning simulation results)
  add_subdirectory(${part})
endforeach()
