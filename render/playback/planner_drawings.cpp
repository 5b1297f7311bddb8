// Describes each planner, and draws the mesh or roadmap that it built.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/geometry/shapes.hpp"
#include "engine/scene/planner_names.hpp"
#include "render/playback/path_drawings.hpp"

namespace footfall::render {
namespace {

constexpr auto kPlannerLabels = std::to_array<PlannerLabels>({
    {"bfs", "Breadth-first search: the fewest moves"},
    {"dijkstra", "Dijkstra's search: the shortest path on the grid"},
    {"greedy", "Greedy best-first search: quick, and may go a long way round"},
    {"astar", "A*: the shortest path on the grid"},
    {"jps", "Jump point search: as short as A*, with far fewer nodes. It needs squares"},
    {"hpa", "HPA*: searches levels of clusters, and then refines. It needs squares"},
    {"haa", "HAA*: searches one annotated level of clusters, and then refines. It needs squares"},
    {"navmesh",
     "Searches the triangles until the path is shortest",
     {"Triangles", "", "", "", "Channel"}},
    {"tra",
     "TRA*: searches only the triangles at which ways part",
     {"Triangles", "Abstract graph", "Decision points", "", "Channel"}},
    {"hna",
     "HNA*: searches the portals between parts of the mesh, level by level",
     {"Triangles", "Portals", "Upper portals", "", "Channel"}},
    {"regions",
     "Searches the borders between regions by their mean crossings, and then refines",
     {"Triangles", "Borders", "Gateways", "", "Channel"}},
    {"waypoints",
     "A* over points that see each other. It may miss a way",
     {"Links", "", "Waypoints", "", ""}},
    {"visibility",
     "A* over the tangents between corners: the shortest path",
     {"Tangents", "", "Corners", "Radius round corners", ""}},
    {"corridor",
     "A* along the medial axis, whose discs make a corridor",
     {"Nooks and tight gaps", "Medial axis", "Junctions", "Clearance discs", "Corridor"}},
    {"auto",
     "Looks the way up in labels of hubs: the quickest, and nearly the shortest",
     {"Triangles", "", "Main hubs", "", "Channel"}},
});
static_assert(kPlannerLabels.size() ==
              engine::paths::kMethodNames.size() + engine::paths::kMeshMethodNames.size());

using engine::Segment;
using engine::mesh::Disc;

constexpr std::array<Colour, kSketchLayers> kLayerColours = {
    rgb(0x5b7394), rgb(0x4fe0c8), rgb(0xff9d45), rgb(0x4f86d9), rgb(0xc9bd4e)};

// Of more in view than these, only an even sample is drawn.
constexpr std::size_t kMostSketchedLines = 100'000;
constexpr std::size_t kMostSketchedNodes = 12'000;
constexpr std::size_t kMostSketchedDiscs = 2'000;
// In pixels.
constexpr double kLeastDiscRadius = 3;
constexpr double kWidestChordGap = 0.25;

class SketchPainter {
 public:
  SketchPainter(Drawing& drawing, Legend& legend, const PathView& view)
      : drawing_(drawing), legend_(legend), seen_{view.low, view.high}, pixel_(view.pixel) {}

  void lines(std::span<const Segment> all, Colour colour, float width) {
    const auto in_view = [&](const Segment& it) {
      Box box;
      box.add(it.a);
      box.add(it.b);
      return overlap(box, seen_);
    };
    sample(all, kMostSketchedLines, in_view,
           [&](const Segment& it) { drawing_.line(it.a, it.b, colour, width); });
  }

  void nodes(std::span<const Point> all, Colour colour) {
    const auto in_view = [&](Point it) { return holds(seen_, it); };
    const auto count = static_cast<double>(std::ranges::count_if(all, in_view));
    const auto width = static_cast<float>(std::clamp(150 / std::sqrt(count + 1), 2.0, 5.0));
    sample(all, kMostSketchedNodes, in_view, [&](Point it) { drawing_.dot(it, colour, width); });
  }

  void discs(std::span<const Disc> all, Colour colour) {
    const auto in_view = [&](const Disc& it) {
      return it.radius >= kLeastDiscRadius * pixel_ && holds(seen_.grown(it.radius), it.centre);
    };
    sample(all, kMostSketchedDiscs, in_view, [&](const Disc& it) { circle(it, colour); });
  }

  // Each edge shares a corner with the next, and the two bound a triangle.
  void channel(std::span<const Segment> edges, const Path& path, Colour colour) {
    const auto place = [](PathPoint it) { return Point{it.x, it.y}; };
    Segment last{place(path.points.front()), place(path.points.front())};
    const auto fill_to = [&](const Segment& edge) {
      drawing_.face({drawing_.on_relief(last.a), drawing_.on_relief(edge.a),
                     drawing_.on_relief(edge.b), drawing_.on_relief(last.b)},
                    faded(colour, 0.16F));
      last = edge;
    };
    for (const Segment& edge : edges) fill_to(edge);
    fill_to({place(path.points.back()), place(path.points.back())});
    lines(edges, faded(colour, 0.6F), 1);
  }

 private:
  template <typename Item, typename InView, typename Draw>
  void sample(std::span<const Item> all, std::size_t most, InView in_view, Draw draw) {
    const std::size_t stride =
        1 + static_cast<std::size_t>(std::ranges::count_if(all, in_view)) / most;
    if (stride > 1) legend_.note = "Zoom in for more";
    std::size_t count = 0;
    for (const Item& item : all) {
      if (in_view(item) && count++ % stride == 0) draw(item);
    }
  }

  void circle(const Disc& disc, Colour colour) {
    const double fine = std::numbers::pi * std::sqrt(disc.radius / (2 * kWidestChordGap * pixel_));
    const int chords = static_cast<int>(std::clamp(fine, 8.0, 128.0));
    Point last = disc.centre + Point{disc.radius, 0};
    for (int chord = 1; chord <= chords; ++chord) {
      const double angle = 2 * std::numbers::pi * chord / chords;
      const Point next = disc.centre + Point{std::cos(angle), std::sin(angle)} * disc.radius;
      drawing_.line(std::exchange(last, next), next, colour, 1);
    }
  }

  Drawing& drawing_;
  Legend& legend_;
  Box seen_;
  double pixel_;
};

}  // namespace

const PlannerLabels& labels_for(std::string_view planner) {
  return kPlannerLabels.at(std::ranges::find(kPlannerLabels, planner, &PlannerLabels::name) -
                           kPlannerLabels.begin());
}

bool has_layer(const engine::PathAnswer& answer, const PlannerLabels& labels, SketchLayer layer) {
  if (!answer.sketch || labels.layers[layer].empty()) return false;
  const engine::mesh::Sketch& sketch = *answer.sketch;
  const std::array sizes{sketch.fine.size(), sketch.bold.size(), sketch.nodes.size(),
                         sketch.discs.size(), answer.path.found ? answer.channel.size() : 0};
  return sizes[layer] > 0;
}

void draw_sketch(PathDrawings& drawings, const engine::PathAnswer& answer,
                 const PlannerLabels& labels, const PathView& view) {
  Legend& legend = drawings.over_people.legend;
  const auto shows = [&](SketchLayer layer) {
    if (view.hidden_layers[layer] || !has_layer(answer, labels, layer)) return false;
    legend.title = labels.name;
    legend.add({kLayerColours[layer], std::string(labels.layers[layer])});
    return true;
  };
  SketchPainter painter(drawings.under_people, legend, view);
  if (shows(kFineLines))
    painter.lines(answer.sketch->fine, faded(kLayerColours[kFineLines], 0.7F), 1);
  if (shows(kDiscs)) painter.discs(answer.sketch->discs, faded(kLayerColours[kDiscs], 0.45F));
  if (shows(kChannel)) {
    answer.discs.empty() ? painter.channel(answer.channel, answer.path, kLayerColours[kChannel])
                         : painter.discs(answer.discs, faded(kLayerColours[kChannel], 0.6F));
  }
  if (shows(kBoldLines)) painter.lines(answer.sketch->bold, kLayerColours[kBoldLines], 1.5F);
  if (shows(kNodes)) painter.nodes(answer.sketch->nodes, kLayerColours[kNodes]);
}

}  // namespace footfall::render
