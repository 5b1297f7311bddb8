#include "importer/dxf_clips.hpp"

#include <utility>

#include "importer/dxf_entities.hpp"
#include "importer/encodings.hpp"
#include "importer/mending.hpp"

namespace footfall::importer {
namespace {

const Record* object_at(std::string_view handle, const DxfFile& file) {
  const auto found = file.objects.find(fold_case(handle));
  return found == file.objects.end() ? nullptr : &found->second;
}

const Record* entry_of(const Record* dictionary, std::string_view key, const DxfFile& file) {
  if (dictionary == nullptr) return nullptr;
  for (const Groups entry : dictionary->groups().runs(3)) {
    if (entry.text(3) == key) return object_at(entry.text(entry.has(360) ? 360 : 350), file);
  }
  return nullptr;
}

// The entry of an entity's or an object's extension dictionary.
const Record* extension_of(const Record& owner, std::string_view key, const DxfFile& file) {
  if (!owner.groups().has(360)) return nullptr;
  return entry_of(object_at(owner.groups().text(360), file), key, file);
}

// Two corners stand for a rectangle.
Ring boundary_of(Groups groups, const Placement& place) {
  Ring ring;
  for (const Groups corner : groups.runs(10)) ring.push_back(corner.point(10));
  if (ring.size() == 2) ring = rectangle(bounds_of(ring)).front().front();
  for (Point& point : ring) point = place.at_flat(point);
  return ring;
}

}  // namespace

std::optional<Clip> find_clip(const Record& insert, const DxfFile& file, const Placement& block,
                              Notes& notes) {
  const Record* filter = entry_of(extension_of(insert, "ACAD_FILTER", file), "SPATIAL", file);
  if (filter == nullptr || filter->groups().integer(71, 1) == 0) return std::nullopt;
  // It ends in two matrices of 3 by 4, of which the first leads into the block's coordinates.
  const std::vector<double> numbers = filter->groups().numbers(40);
  if (numbers.size() < 24) insert.reject_as_unreadable();
  const auto column = [matrix = std::span(numbers).last(24)](std::size_t i) {
    return Vector{matrix[i], matrix[i + 4], 0};  // a clip cuts through all heights of the block
  };
  const Placement place = block * Placement{column(0), column(1), column(2), column(3)};
  Ring ring = boundary_of(filter->groups(), place);
  bool is_inverted = false;
  if (const Record* extra = extension_of(*filter, "ACAD_XREC_ROUNDTRIP", file)) {
    for (const Groups section : extra->groups().runs(102)) {
      if (section.text(102) != "ACAD_INVERTEDCLIP_ROUNDTRIP") continue;
      // One boundary is the user's, and the other runs round the whole block as well.
      Ring other = boundary_of(section, place);
      if (!other.empty() && extent(bounds_of(other)) < extent(bounds_of(ring))) ring = other;
      is_inverted = true;
    }
  }
  if (ring.size() < 3 || !is_drawable(ring)) insert.reject_as_unreadable();
  return Clip{mend({ring}, "the clip of a block", InDoubt::kFill, notes), is_inverted};
}

void apply_clip(const Clip& clip, bool closes_outlines, Shape& shape, Notes& notes) {
  const auto shown_of = [&](const Area& area) {
    return clip.is_inverted ? subtract(area, clip.area) : intersect(area, clip.area);
  };
  const auto mended = [&](const Polygon& polygon) {
    return mend(polygon, shape.place(), InDoubt::kFill, notes);
  };
  for (const Polygon& polygon : std::exchange(shape.polygons, {})) {
    const Area area = mended(polygon);
    if (area.empty()) shape.lines.push_back(closed_line(polygon.front()));  // seen edge on
    std::ranges::move(shown_of(area), std::back_inserter(shape.polygons));
  }
  for (const Polyline& line : std::exchange(shape.lines, {})) {
    const Area inside = closes_outlines && is_loop(line) ? mended({line}) : Area();
    if (inside.empty()) {
      std::ranges::move(
          pieces_of(line, clip.is_inverted ? Side::kOutside : Side::kInside, clip.area),
          std::back_inserter(shape.lines));
    }
    for (Polygon& polygon : shown_of(inside)) {
      if (polygon.size() == 1) {
        shape.lines.push_back(closed_line(polygon.front()));
      } else {
        shape.polygons.push_back(std::move(polygon));
      }
    }
  }
  std::erase_if(shape.points,
                [&](Point point) { return contains(clip.area, point) == clip.is_inverted; });
}

}  // namespace footfall::importer
