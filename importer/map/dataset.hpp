// Reads vector files through GDAL, which is kept from the network.
#pragma once

#include <gdal.h>

#include <filesystem>
#include <string>

#include "importer/drawing.hpp"

namespace footfall::importer {

// A file opened by one named driver. Whatever GDAL reports as a failure is rejected.
class Dataset {
 public:
  Dataset(const char* driver, const std::filesystem::path& file);
  // Text is handed over in memory, so that GDAL sees no path of the user's.
  Dataset(const char* driver, std::string text, std::string_view extension);
  ~Dataset();
  Dataset(const Dataset&) = delete;
  Dataset& operator=(const Dataset&) = delete;

  [[nodiscard]] std::vector<OGRLayerH> layers() const;

  // Every feature that has a geometry, with its fields as tags.
  Drawing read(OGRLayerH layer);

  // The features so far that should have had one. GDAL drops a malformed geometry without a word.
  [[nodiscard]] const std::vector<std::string>& shapeless() const { return shapeless_; }

 private:
  void open(const std::string& name);
  void reject_failure() const;

  const char* driver_;
  std::string text_;
  std::string name_in_memory_;
  GDALDatasetH handle_ = nullptr;
  double vertices_ = 0;
  std::vector<std::string> shapeless_;
};

// One geometry in two dimensions, however invalid; nothing if the text is anything else.
std::optional<Shape> parse_lenient_wkt(std::string text);

}  // namespace footfall::importer
