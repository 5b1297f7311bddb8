# The installed package looks for these too. scripts/setup.sh also lists their Debian packages.
set(FOOTFALL_PACKAGES fmt GEOS hwy METIS nlohmann_json SQLite3 TBB tomlplusplus ZLIB)
set(FOOTFALL_DEBIAN_PACKAGES libfmt-dev libgeos-dev libhwy-dev libmetis-dev nlohmann-json3-dev
  libsqlite3-dev libtbb-dev libtomlplusplus-dev zlib1g-dev)

# Boost brings its own CMake package, and later CMakes warn unless that is asked for.
if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()

# All that are missing are named at once.
set(packages ${FOOTFALL_PACKAGES} Boost CLI11)
set(debian_packages ${FOOTFALL_DEBIAN_PACKAGES} libboost-dev libcli11-dev)
set(missing)
set(missing_in_debian)
foreach(package debian_package IN ZIP_LISTS packages debian_packages)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
    list(APPEND missing_in_debian ${debian_package})
  endif()
endforeach()
if(missing)
  list(JOIN missing ", " missing)
  list(JOIN missing_in_debian " " missing_in_debian)
  message(FATAL_ERROR "Footfall needs these libraries, with their headers: ${missing}. "
    "On Debian or Ubuntu:\n  sudo apt-get install ${missing_in_debian}")
endif()

set(FOOTFALL_LIBRARIES
  fmt::fmt GEOS::geos_c hwy::hwy METIS::METIS nlohmann_json::nlohmann_json SQLite::SQLite3
  TBB::tbb tomlplusplus::tomlplusplus ZLIB::ZLIB)
