#pragma once

#include <ogr_srs_api.h>

#include "importer/drawing.hpp"
#include "importer/notes.hpp"

namespace footfall::importer {

struct MapLayer {
  Drawing shapes;
  OGRSpatialReferenceH system = nullptr;  // the dataset's; none where it names none
};

// All the layers in true metres. A projected system that is true to scale at the site keeps its
// coordinates; any other gives way to a transverse Mercator centred on the site.
Drawing project(std::vector<MapLayer> layers, Notes& notes);

}  // namespace footfall::importer
