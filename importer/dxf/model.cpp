// Expands and clips the blocks of a DXF's model space.
#include "importer/dxf/model.hpp"

#include <utility>

#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "importer/repair.hpp"

namespace footfall::importer {
namespace {

// The boundary that XCLIP gives to an inserted block.
struct Clip {
  Area area;                 // on the plan
  bool is_inverted = false;  // so that it hides what is inside
};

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
Ring boundary_of(Groups groups, const Transform& place) {
  Ring ring;
  for (const Groups corner : groups.runs(10)) ring.push_back(corner.point(10));
  if (ring.size() == 2) ring = rectangle(bounds_of(ring)).front().front();
  for (Point& point : ring) point = place.at_flat(point);
  return ring;
}

// `block` takes the block's coordinates to the plan.
std::optional<Clip> find_clip(const Record& insert, const DxfFile& file, const Transform& block,
                              Notes& notes) {
  const Record* filter = entry_of(extension_of(insert, "ACAD_FILTER", file), "SPATIAL", file);
  if (filter == nullptr || filter->groups().integer(71, 1) == 0) return std::nullopt;
  // It ends in two matrices of 3 by 4, of which the first leads into the block's coordinates.
  const std::vector<double> numbers = filter->groups().numbers(40);
  if (numbers.size() < 24) insert.reject_as_unreadable();
  const auto column = [matrix = std::span(numbers).last(24)](std::size_t i) {
    return Vector3{matrix[i], matrix[i + 4], 0};  // a clip cuts through all heights of the block
  };
  const Transform place = block * Transform{column(0), column(1), column(2), column(3)};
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
  return Clip{repair({ring}, "the clip of a block", InDoubt::kFill, notes), is_inverted};
}

// With `closes_outlines`, an outline that is cut goes on along the clip, and so keeps an inside.
void apply_clip(const Clip& clip, bool closes_outlines, Shape& shape, Notes& notes) {
  const Side shown_side = clip.is_inverted ? Side::kOutside : Side::kInside;
  const auto shown_of = [&](const Area& area) {
    return clip.is_inverted ? subtract(area, clip.area) : intersect(area, clip.area);
  };
  const auto repaired = [&](const Polygon& polygon) {
    return repair(polygon, shape.place(), InDoubt::kFill, notes);
  };
  for (const Polygon& polygon : std::exchange(shape.polygons, {})) {
    const Area area = repaired(polygon);
    if (area.empty()) shape.lines.push_back(closed_line(polygon.front()));  // seen edge on
    append(shape.polygons, shown_of(area));
  }
  for (const Polyline& line : std::exchange(shape.lines, {})) {
    const Area inside = closes_outlines && is_loop(line) ? repaired({line}) : Area();
    if (inside.empty()) {
      append(shape.lines, pieces_of(line, shown_side, clip.area));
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

constexpr double kCurveTolerance = 0.001;
constexpr std::size_t kLeastVertices = 10;  // each entity counts as this many, for its memory

constexpr std::string_view kAnnotations =
    "ACAD_TABLE ARC_DIMENSION ATTDEF DIMENSION IMAGE LEADER MLEADER MULTILEADER OLE2FRAME RAY "
    "TOLERANCE VIEWPORT WIPEOUT XLINE";

// Takes a block's coordinates to those of whatever holds the insert, for one copy of an array.
Transform transform_of(const Record& insert, Vector3 base, int column, int row) {
  const Groups groups = insert.groups();
  const double angle = radians(groups.number(50));
  const Transform turned{{std::cos(angle), std::sin(angle), 0},
                         {-std::sin(angle), std::cos(angle), 0},
                         {0, 0, 1},
                         groups.vector(10)};
  const Transform scaled{{groups.number(41, 1), 0, 0},
                         {0, groups.number(42, 1), 0},
                         {0, 0, groups.number(43, 1)},
                         {column * groups.number(44), row * groups.number(45), 0}};
  return insert.plane() * turned * scaled * translation(base * -1);
}

class BlockExpander {
 public:
  // Without roles, every layer is drawn. `repairs` takes the notes on clipped outlines.
  BlockExpander(const DxfFile& file, const Roles* roles, const Request& request, Notes& notes,
                Notes& repairs)
      : file_(file), roles_(roles), request_(request), notes_(notes), repairs_(repairs) {}

  Drawing draw(const Pen& pen) {
    draw_all(file_.entities, pen, "0", 0);
    for (const auto& [type, entities] : skipped_) {
      if (is_one_of(type, kAnnotations)) {
        notes_.note("Skipped {} of type {}.", counted(entities.size(), "annotation"), type);
      } else {
        notes_.warn("Skipped {} of type {}. Explode them into lines if they are in the way.",
                    counted(entities.size(), "object"), engine::excerpt(type));
      }
    }
    return std::move(drawing_);
  }

 private:
  void count(std::size_t vertices) {
    vertices_ += vertices;
    if (vertices_ <= static_cast<std::size_t>(engine::kMostVertices)) return;
    reject(
        "with its blocks and curves drawn out it is past the limit of {} vertices. Export only the "
        "layers and the part needed.",
        engine::kMostVertices);
  }

  // Within a block, what is on layer 0 takes the layer of the insert.
  void draw_all(const std::vector<Record>& entities, const Pen& pen, const std::string& inherited,
                int depth) {
    for (const Record& entity : entities) {
      // One with many groups takes time even if it draws nothing.
      count(kLeastVertices + (entity.own.size() + entity.vertices.size()) / 16);
      const std::string own = entity.layer();
      const std::string& layer = own == "0" ? inherited : own;
      if (entity.type == "INSERT") {
        draw_insert(entity, pen, layer, depth);
      } else if (roles_ == nullptr || roles_->contains(layer)) {
        draw_one(entity, pen, layer);
      }
    }
  }

  void draw_insert(const Record& insert, const Pen& pen, const std::string& layer, int depth) {
    // Freezing a layer hides all of a block on it, whatever the layers of its contents.
    if (file_.frozen_layers.contains(fold_case(layer)) && !is_requested(layer, request_)) {
      notes_.warn("Skipped the blocks on the frozen layer {}.", engine::in_quotes(layer));
      return;
    }
    const std::string name = unescaped(insert.groups().text(2));
    const auto block = file_.blocks.find(fold_case(name));
    if (block == file_.blocks.end() || block->second.is_external) {
      notes_.warn("The block {} is not in this file. If it is an external reference, bind it.",
                  engine::in_quotes(name));
      return;
    }
    if (depth >= engine::kDeepestSceneNesting) {
      reject("the block {} holds itself, or is nested past the limit of {} deep. Explode it.",
             engine::in_quotes(name), engine::kDeepestSceneNesting);
    }
    const int rows = std::max(insert.groups().integer(71), 1);
    const int columns = std::max(insert.groups().integer(70), 1);
    count(static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns));
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const Pen inner = pen.within(transform_of(insert, block->second.base, column, row));
        const std::optional<Clip> clip = find_clip(insert, file_, inner.place, repairs_);
        if (clip) {
          for_each_edge(clip->area, [&](const Segment&) { count(kLeastVertices); });
          clips_.push_back(*clip);
        }
        draw_all(block->second.entities, inner, layer, depth + 1);
        if (clip) clips_.pop_back();
      }
    }
  }

  void draw_one(const Record& entity, const Pen& pen, const std::string& layer) {
    std::optional<Shape> drawn = draw_entity(entity, pen);
    if (!drawn) {
      skipped_[entity.type].insert(&entity);
      return;
    }
    Shape& shape = *drawn;
    shape.layer = layer;
    shape.id = entity.groups().has(5)
                   ? fmt::format("entity {}", engine::excerpt(entity.groups().text(5)))
                   : fmt::format("the {} at line {}", entity.type, entity.line);
    const Role role = roles_ == nullptr ? Role::kIgnore : roles_->at(layer);
    if (role == Role::kWalls || role == Role::kObstacles) {
      append(shape.polygons, draw_width(entity, pen));
    }
    shape.for_each_point_list([&](const std::vector<Point>& run) {
      if (!is_drawable(run)) entity.reject_as_unreadable();
      count(run.size());
    });
    for (const Clip& clip : clips_) {
      apply_clip(clip, role != Role::kWalls && role != Role::kJourneys, shape, repairs_);
    }
    if (shape.polygons.empty() && shape.lines.empty() && shape.points.empty()) return;
    drawing_.push_back(std::move(shape));
  }

  const DxfFile& file_;
  const Roles* roles_;
  const Request& request_;
  Notes& notes_;
  Notes& repairs_;
  std::vector<Clip> clips_;  // of the inserts that are being drawn
  std::map<std::string_view, std::set<const Record*>> skipped_;
  std::size_t vertices_ = 0;
  Drawing drawing_;
};

}  // namespace

Drawing scan_model(const DxfFile& file, const Request& request, Notes& notes) {
  Notes unscaled;  // dropped, as their coordinates are not in metres
  return BlockExpander(file, nullptr, request, notes, unscaled)
      .draw({{}, std::numeric_limits<double>::infinity()});
}

Drawing draw_model(const DxfFile& file, const Roles& roles, double scale, const Request& request,
                   Notes& notes) {
  Notes repeated;  // the scan has reported what is skipped
  return BlockExpander(file, &roles, request, repeated, notes)
      .draw({{{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}}, kCurveTolerance});
}

}  // namespace footfall::importer
