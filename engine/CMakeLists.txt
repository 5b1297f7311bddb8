foreach(part geometry scene population planning simulation results api)
  add_subdirectory(${part})
endforeach()
