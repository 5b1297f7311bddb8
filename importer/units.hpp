#pragma once

#include "importer/notes.hpp"
#include "importer/telltales.hpp"

namespace footfall::importer {

// Metres per unit of a drawing that is `span` units across and has this $INSUNITS. Its own units
// stand unless others give its doors, walls and extent far likelier sizes.
double choose_scale(int declared_code, double span, const Telltales& telltales, Notes& notes);

}  // namespace footfall::importer
