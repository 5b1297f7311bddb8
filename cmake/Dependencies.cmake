# The installed package looks for these too. scripts/setup.sh lists their Debian packages.
set(FOOTFALL_PACKAGES fmt GEOS hwy METIS nlohmann_json SQLite3 TBB tomlplusplus ZLIB)
foreach(package IN LISTS FOOTFALL_PACKAGES)
  find_package(${package} REQUIRED)
endforeach()

set(FOOTFALL_LIBRARIES
  fmt::fmt GEOS::geos_c hwy::hwy METIS::METIS nlohmann_json::nlohmann_json SQLite::SQLite3
  TBB::tbb tomlplusplus::tomlplusplus ZLIB::ZLIB)
