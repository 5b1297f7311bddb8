// The overlay of the clusters and the abstract graph.
#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

constexpr Colour kCluster = rgb(0x5d6b80, 0.55F);
constexpr Colour kRefined = faded(palette::kAccent, 0.16F);
constexpr Colour kEdge = rgb(0xa9b8cc, 0.09F);
constexpr Colour kRoute = faded(palette::kAbstractRoute, 0.75F);
constexpr Colour kTransition = rgb(0xf2f5fa);

engine::Area as_area(const std::vector<Box>& boxes) {
  engine::Area area;
  area.reserve(boxes.size());
  for (const Box& box : boxes) area.push_back({corners(box)});
  return area;
}

void draw_graph(const OverlayInput& input, Drawing& drawing) {
  const engine::GraphSample graph =
      engine::sample_graph(*input.simulation, input.field, input.storey.floor, input.box);
  drawing.legend = {.title = "Abstract graph",
                    .keys = {{kCluster, "Cluster"}, {faded(kRefined, 0.4F), "Refined cluster"}}};
  if (graph.clusters.empty()) return;
  drawing.fill(as_area(graph.refined_clusters), kRefined);

  // Each finer part would be a smear below its size of cluster.
  const double pixels = (graph.clusters[0].high.x - graph.clusters[0].low.x) / input.pixel;
  if (pixels > 5) drawing.outline(as_area(graph.clusters), kCluster, 1);
  if (pixels > 80 && !graph.edges.empty()) {
    for (const engine::Segment& edge : graph.edges) drawing.line(edge.a, edge.b, kEdge, 1);
    drawing.legend.keys.push_back({faded(kEdge, 0.4F), "Edge"});
  } else {
    drawing.legend.note = "Zoom in for more";
  }
  if (pixels > 18) {
    const Colour colour = pixels > 45 ? kRoute : faded(kRoute, 0.35F);
    for (const engine::Segment& edge : graph.routes) drawing.line(edge.a, edge.b, colour, 1);
    drawing.legend.keys.push_back({kRoute, "Edge towards an exit"});
  }
  if (pixels > 45) {
    for (const Point& transition : graph.transitions) drawing.dot(transition, kTransition, 4);
    drawing.legend.keys.push_back({kTransition, "Transition"});
  }
}

}  // namespace

Overlay graph_overlay() {
  return {.name = "graph",
          .title = "Clusters and graph",
          .meaning = "The clusters, and the abstract graph on which routes are first found",
          .needs = Needs::kSimulation,
          .covers_floor = false,
          .draw = draw_graph};
}

}  // namespace footfall::render
