#pragma once

#include "importer/dxf_file.hpp"
#include "importer/layers.hpp"

// A DXF's model space, with its blocks drawn out.
namespace footfall::importer {

// Every layer, in the drawing's own units and with coarse curves: enough to choose layers and a
// scale.
Drawing sketch_model(const DxfFile& file, const Request& request, Notes& notes);

// The layers that have a role, in metres, with curves true to a millimetre.
Drawing draw_model(const DxfFile& file, const Roles& roles, double scale, const Request& request,
                   Notes& notes);

}  // namespace footfall::importer
