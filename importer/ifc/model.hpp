// A building model as IfcOpenShell has meshed it: storeys and elements, in metres.
#pragma once

#include <filesystem>
#include <optional>

#include "importer/ifc/mesh.hpp"
#include "importer/notes.hpp"

namespace footfall::importer::ifc {

// In the order of their names in model.cpp.
enum class Kind {
  kSpace,
  kDoor,
  kOpening,  // in a wall, and empty or with a door
  kRailing,
  kStair,
  kRamp,
  kSlab,  // or a floor's finish
  kRoof,
  kWall,       // or a window, a column or the like
  kFurniture,  // or anything else that may be in the way
  kLift,       // its car or its shaft
  kEscalator,
  kTransport,  // of another or no stated type
};

struct Element {
  Kind kind = Kind::kWall;
  std::int64_t id = 0;
  std::int64_t whole = 0;  // the id of the stair, door or the like that it is a part of, or its own
  std::string name;        // the whole's
  std::string entity;      // its class and GlobalId
  Mesh mesh;

  std::int64_t host = 0;     // the id of the opening that a door fills, or of an opening's wall
  bool is_external = false;  // as a door or a space is marked, which is often wrong
  bool revolves = false;
  double width = 0;             // m of a door; zero if not stated
  std::optional<double> count;  // people in a space or a lift
  std::optional<double> load;   // m2 a person

  // For messages: its name, entity and place.
  [[nodiscard]] std::string title() const;
};

struct BuildingStorey {
  std::string name;
  double z = 0;          // m, in the meshes' coordinates
  double elevation = 0;  // m over the building's datum
  bool is_entrance = false;
};

struct Model {
  std::vector<BuildingStorey> storeys;
  std::vector<Element> elements;  // by id; each has triangles

  using Parts = std::vector<const Element*>;
  [[nodiscard]] const Element* find(std::int64_t id) const;
  [[nodiscard]] Parts all(Kind kind) const;
  // The same, grouped by what they are parts of.
  [[nodiscard]] std::vector<Parts> wholes(Kind kind) const;
};

Mesh joined_mesh(const Model::Parts& parts);

// Runs the mesher, and warns of each element that has no mesh.
Model mesh_model(const std::filesystem::path& file, double scale, Notes& notes);

}  // namespace footfall::importer::ifc
