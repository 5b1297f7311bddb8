# Each component becomes a Debian package, so that a cluster node needs no OpenGL, GDAL or MPI.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS footfall_cli COMPONENT program)
# The programs look for them from their own place.
cmake_path(SET share NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/footfall)
install(DIRECTORY scenes DESTINATION ${share} COMPONENT program PATTERN generate EXCLUDE)
if(NOT SKBUILD)
  install(FILES README.md TYPE DOC COMPONENT program)
  install(DIRECTORY docs TYPE DOC COMPONENT program)
endif()
# scripts/package gathers the licences of others' code.
if(FOOTFALL_NOTICES)
  install(DIRECTORY ${FOOTFALL_NOTICES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices COMPONENT program)
endif()
foreach(part view import mpi)
  if(TARGET footfall_${part})
    install(TARGETS footfall_${part} COMPONENT ${part})
  endif()
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/footfall)
if(FOOTFALL_HAS_CUDA)
  # CMake links the runtime unasked only in projects that compile CUDA themselves.
  target_link_libraries(footfall INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:footfall::cuda_runtime>>)
  install(FILES $<TARGET_FILE:CUDA::cudart_static> DESTINATION ${CMAKE_INSTALL_LIBDIR}/footfall
    COMPONENT dev)
endif()
install(TARGETS footfall EXPORT footfall-targets COMPONENT dev
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/footfall TYPE INCLUDE COMPONENT dev)
install(EXPORT footfall-targets NAMESPACE footfall:: DESTINATION ${package_folder} COMPONENT dev)

configure_package_config_file(cmake/footfall-config.cmake.in footfall-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS share CMAKE_INSTALL_LIBDIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(footfall-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  cmake/FindMETIS.cmake
  ${PROJECT_BINARY_DIR}/footfall-config.cmake ${PROJECT_BINARY_DIR}/footfall-config-version.cmake
  DESTINATION ${package_folder} COMPONENT dev)
