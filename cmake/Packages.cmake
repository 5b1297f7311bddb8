# CPack's archive and Debian packages, which scripts/package makes.

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_VENDOR Footfall)
set(CPACK_PACKAGE_CONTACT "The Footfall maintainers" CACHE STRING "The Debian packages' Maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Crowd simulation for large evacuations")
set(CPACK_PACKAGE_FILE_NAME footfall-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# The rest are what it depends on besides the libraries that it links.
function(describe_debian_package component name description)
  list(JOIN ARGN ", " depends)
  set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_DESCRIPTION ${description} PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_PACKAGE_DEPENDS "${depends}" PARENT_SCOPE)
endfunction()

set(program "footfall (= ${PROJECT_VERSION})")
describe_debian_package(PROGRAM footfall "The command for headless runs, example scenes and manual.")
describe_debian_package(VIEW footfall-view "The viewer, for footfall view and footfall render."
  ${program} libgl1)
describe_debian_package(IMPORT footfall-import
  "The importer of drawings and models, for footfall import.
IFC models also need IfcOpenShell, which Debian does not package. Install it in a
virtual environment with pip install ifcopenshell, and name that environment's
Python in FOOTFALL_PYTHON."
  ${program} fonts-roboto-unhinted)
describe_debian_package(MPI footfall-mpi "The program for footfall batch under mpirun." ${program})
describe_debian_package(DEV libfootfall-dev "The C++ library, its headers and its CMake package."
  ${program} ${FOOTFALL_DEBIAN_PACKAGES})
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "footfall-import, footfall-mpi, footfall-view")
set(CPACK_DEBIAN_VIEW_PACKAGE_RECOMMENDS fonts-roboto-unhinted)
set(CPACK_DEBIAN_IMPORT_PACKAGE_SUGGESTS python3-venv)
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS openmpi-bin)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)

include(CPack)
