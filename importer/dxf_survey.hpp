#pragma once

#include <set>
#include <string>
#include <string_view>

#include "importer/notes.hpp"
#include "importer/request.hpp"

namespace footfall::importer {

// Holds a polyline's width in `model`, where GDAL passes it through.
inline constexpr int kWidthCode = 1040;

// GDAL does not tell a DXF's units or hidden layers, reads a bad number as 0, takes a file that is
// cut short, and expands blocks without limit. One pass over the text beforehand makes up for that.
struct DxfSurvey {
  int units = 0;                 // $INSUNITS
  std::set<std::string> hidden;  // in lower case
  std::string model;             // a DXF of only the blocks and the model's geometry and text
};

DxfSurvey survey_dxf(std::string_view text, const Request& request, Notes& notes);

// Names the entity at which GDAL gave up.
std::string entity_at_line(std::string_view model, std::size_t line);

}  // namespace footfall::importer
