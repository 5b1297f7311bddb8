#pragma once

#include <optional>

#include "importer/drawing.hpp"
#include "importer/dxf_file.hpp"
#include "importer/notes.hpp"

// The boundary that XCLIP gives to an inserted block.
namespace footfall::importer {

struct Clip {
  Area area;                 // on the plan
  bool is_inverted = false;  // so that it hides what is inside
};

// `block` takes the block's coordinates to the plan.
std::optional<Clip> find_clip(const Record& insert, const DxfFile& file, const Placement& block,
                              Notes& notes);

// With `closes_outlines`, an outline that is cut goes on along the clip, and so keeps an inside.
void apply_clip(const Clip& clip, bool closes_outlines, Shape& shape, Notes& notes);

}  // namespace footfall::importer
