find_package(fmt REQUIRED)
find_package(GEOS REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)

set(FOOTFALL_LIBRARIES
  fmt::fmt GEOS::geos_c hwy::hwy nlohmann_json::nlohmann_json SQLite::SQLite3 TBB::tbb
  tomlplusplus::tomlplusplus)
