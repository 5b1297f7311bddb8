// Builds the model from the mesher's records.
#include "importer/ifc/model.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "importer/ifc/mesher.hpp"

namespace footfall::importer::ifc {
namespace {

using Record = nlohmann::json;

constexpr std::size_t kMostTriangles = 20'000'000;
constexpr double kTallestElement = 2000;  // m

Kind kind_named(const std::string& name) {
  constexpr std::array<std::string_view, 13> kNames{
      "space", "door", "opening",   "railing", "stair",     "ramp",     "slab",
      "roof",  "wall", "furniture", "lift",    "escalator", "transport"};
  return static_cast<Kind>(std::ranges::find(kNames, name) - kNames.begin());
}

// A mesh in its own coordinates, which many elements may share.
struct SharedMesh {
  std::vector<double> coordinates;
  std::vector<std::uint32_t> corners;
};

// `matrix` is 4 by 4, column by column.
Mesh placed_mesh(const SharedMesh& shared, const std::array<double, 16>& matrix, double scale) {
  Mesh mesh;
  for (std::size_t first = 0; first + 2 < shared.coordinates.size(); first += 3) {
    const auto row = [&](std::size_t axis) {
      double sum = matrix[12 + axis];
      for (std::size_t i = 0; i < 3; ++i)
        sum += matrix[4 * i + axis] * shared.coordinates[first + i];
      return sum * scale;
    };
    mesh.vertices.push_back({{row(0), row(1)}, row(2)});
  }
  for (std::size_t first = 0; first + 2 < shared.corners.size(); first += 3) {
    mesh.triangles.push_back(
        {shared.corners[first], shared.corners[first + 1], shared.corners[first + 2]});
  }
  finish_mesh(mesh);
  return mesh;
}

class ModelBuilder {
 public:
  ModelBuilder(double scale, Notes& notes) : scale_(scale), notes_(notes) {}

  void take(const Record& record) {
    if (record.contains("uninstalled")) ask_for_ifcopenshell();
    if (record.contains("error")) reject("{}.", words(record, "error"));
    if (record.contains("faults")) {
      notes_.warn("The file has {}, so parts may be missing. The first: {}",
                  counted(record["faults"], "fault"), words(record, "first"));
    } else if (record.contains("storey")) {
      model_.storeys.push_back({record["storey"], scale_ * record["height"].get<double>(),
                                scale_ * record["elevation"].get<double>(), record["entrance"]});
    } else if (record.contains("mesh")) {
      meshes_[record["mesh"]] = {record["vertices"], record["triangles"]};
    } else if (record.contains("kind")) {
      add_element(record);
    }
  }

  // The mesher's threads finish in any order.
  Model finish() && {
    std::ranges::sort(model_.elements, {}, &Element::id);
    return std::move(model_);
  }

 private:
  static std::string words(const Record& record, const char* key) {
    return engine::excerpt(record[key].get<std::string>(), 400);
  }

  void add_element(const Record& record) {
    Element element;
    element.kind = kind_named(record["kind"]);
    element.id = record["id"];
    element.whole = record["whole"];
    element.name = engine::trim(record["name"].get<std::string>());
    element.entity = words(record, "entity");
    element.is_external = record.value("external", false);
    element.width = record.value("width", 0.0) * scale_;
    element.host = record.value("host", std::int64_t{0});
    element.revolves = record.value("revolves", false);
    if (record.contains("count")) element.count = record["count"].get<double>();
    if (record.contains("load")) element.load = record["load"].get<double>();
    if (!record.contains("shape")) {
      notes_.warn("Could not mesh {}, so it is left out.", element.title());
      return;
    }
    const SharedMesh& shared = meshes_.at(record["shape"]);
    triangles_ += shared.corners.size() / 3;
    if (triangles_ > kMostTriangles) {
      reject("it has more than the limit of {} triangles. Export it with less detail.",
             kMostTriangles);
    }
    element.mesh = placed_mesh(shared, record["matrix"], scale_);
    const Mesh& mesh = element.mesh;
    if (!(extent(mesh.box) < engine::kWidestScene && mesh.top - mesh.bottom < kTallestElement)) {
      reject("{} is {:.4g} km in size. If the model's units are wrong, give --scale.",
             element.title(), std::max(extent(mesh.box), mesh.top - mesh.bottom) / 1000);
    }
    model_.elements.push_back(std::move(element));
  }

  double scale_;
  Notes& notes_;
  Model model_;
  std::map<std::string, SharedMesh> meshes_;
  std::size_t triangles_ = 0;
};

}  // namespace

std::string Element::title() const {
  std::string named =
      name.empty() ? entity : fmt::format("{} ({})", engine::in_quotes(name), entity);
  if (mesh.vertices.empty()) return named;
  return fmt::format("{} at {}, {:.2f} m up", named, point_text(middle(mesh.box)),
                     std::round(mesh.bottom * 100) / 100 + 0.0);
}

const Element* Model::find(std::int64_t id) const {
  const auto found = std::ranges::lower_bound(elements, id, {}, &Element::id);
  return found != elements.end() && found->id == id ? &*found : nullptr;
}

Model::Parts Model::all(Kind kind) const {
  Parts found;
  for (const Element& element : elements) {
    if (element.kind == kind) found.push_back(&element);
  }
  return found;
}

std::vector<Model::Parts> Model::wholes(Kind kind) const {
  std::map<std::int64_t, Parts> by_whole;
  for (const Element* part : all(kind)) by_whole[part->whole].push_back(part);
  std::vector<Parts> found;
  found.reserve(by_whole.size());
  for (auto& [whole, parts] : by_whole) found.push_back(std::move(parts));
  return found;
}

Mesh joined_mesh(const Model::Parts& parts) {
  Mesh mesh;
  for (const Element* part : parts) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    append(mesh.vertices, part->mesh.vertices);
    for (const auto& [a, b, c] : part->mesh.triangles) {
      mesh.triangles.push_back({first + a, first + b, first + c});
    }
  }
  finish_mesh(mesh);
  return mesh;
}

Model mesh_model(const std::filesystem::path& file, double scale, Notes& notes) {
  ModelBuilder builder(scale, notes);
  run_mesher(file, [&](std::string_view line) {
    // IfcOpenShell's kernels sometimes print.
    const Record record = Record::parse(line, nullptr, false);
    if (record.is_object()) builder.take(record);
  });
  return std::move(builder).finish();
}

}  // namespace footfall::importer::ifc
