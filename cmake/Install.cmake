include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/footfall)

if(FOOTFALL_HAS_CUDA)
  # CMake links the runtime unasked only in projects that compile CUDA themselves.
  target_link_libraries(footfall INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:CUDA::cudart_static>>)
endif()

install(TARGETS footfall_cli)
if(TARGET footfall_mpi)
  install(TARGETS footfall_mpi)
endif()
if(FOOTFALL_HAS_IMPORTER)
  install(TARGETS footfall_import)
endif()
if(FOOTFALL_HAS_VIEWER)
  install(TARGETS footfall_view)
  install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/footfall PATTERN generate EXCLUDE)
endif()
install(TARGETS footfall EXPORT footfall-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/footfall TYPE INCLUDE)
install(EXPORT footfall-targets NAMESPACE footfall:: DESTINATION ${package_folder})

configure_file(cmake/footfall-config.cmake.in footfall-config.cmake @ONLY)
write_basic_package_version_file(footfall-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  cmake/FindMETIS.cmake
  ${PROJECT_BINARY_DIR}/footfall-config.cmake ${PROJECT_BINARY_DIR}/footfall-config-version.cmake
  DESTINATION ${package_folder})
