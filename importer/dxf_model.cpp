#include "importer/dxf_model.hpp"

#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "importer/dxf_clips.hpp"
#include "importer/dxf_entities.hpp"
#include "importer/dxf_text.hpp"
#include "importer/encodings.hpp"

namespace footfall::importer {
namespace {

constexpr double kCurveTolerance = 0.001;
constexpr std::size_t kLeastVertices = 10;  // that an entity counts as, for its own memory

constexpr std::string_view kAnnotations =
    "ACAD_TABLE ARC_DIMENSION ATTDEF DIMENSION IMAGE LEADER MLEADER MULTILEADER OLE2FRAME RAY "
    "TOLERANCE VIEWPORT WIPEOUT XLINE";

// Takes a block's coordinates to those of whatever holds the insert, for one copy of an array.
Placement placement_of(const Record& insert, Vector base, int column, int row) {
  const Groups groups = insert.groups();
  const double angle = radians(groups.number(50));
  const Placement turned{{std::cos(angle), std::sin(angle), 0},
                         {-std::sin(angle), std::cos(angle), 0},
                         {0, 0, 1},
                         groups.vector(10)};
  const Placement scaled{{groups.number(41, 1), 0, 0},
                         {0, groups.number(42, 1), 0},
                         {0, 0, groups.number(43, 1)},
                         {column * groups.number(44), row * groups.number(45), 0}};
  return insert.plane() * turned * scaled * translation(base * -1);
}

class Draughtsman {
 public:
  // Without roles, every layer is drawn. `repairs` hears of outlines that clipping had to mend.
  Draughtsman(const DxfFile& file, const Roles* roles, const Request& request, Notes& notes,
              Notes& repairs)
      : file_(file), roles_(roles), request_(request), notes_(notes), repairs_(repairs) {}

  Drawing draw(const Pen& pen) {
    draw_all(file_.entities, pen, "0", 0);
    for (const auto& [type, entities] : skipped_) {
      if (is_one_of(type, kAnnotations)) {
        notes_.tell("Skipped {} of type {}.", several(entities.size(), "annotation"), type);
      } else {
        notes_.warn("Skipped {} of type {}. Explode them into lines if they are in the way.",
                    several(entities.size(), "object"), engine::excerpt(type));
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
        const Pen inner = pen.within(placement_of(insert, block->second.base, column, row));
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
      std::ranges::move(draw_width(entity, pen), std::back_inserter(shape.polygons));
    }
    shape.for_each_run([&](const std::vector<Point>& run) {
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

Drawing sketch_model(const DxfFile& file, const Request& request, Notes& notes) {
  Notes unscaled;  // its places would not be in metres
  return Draughtsman(file, nullptr, request, notes, unscaled)
      .draw({{}, std::numeric_limits<double>::infinity()});
}

Drawing draw_model(const DxfFile& file, const Roles& roles, double scale, const Request& request,
                   Notes& notes) {
  Notes repeated;  // the sketch has told what is skipped
  return Draughtsman(file, &roles, request, repeated, notes)
      .draw({{{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}}, kCurveTolerance});
}

}  // namespace footfall::importer
