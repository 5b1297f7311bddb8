#include "bench/paths/detour.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <array>
#include <cmath>
#include <stdexcept>

namespace footfall::bench {
namespace {

constexpr int kMostPolygons = 8192;
constexpr int kHeadroom = 2;

void require_step(bool succeeded) {
  if (!succeeded) throw std::runtime_error("Recast could not build its mesh of the map.");
}

template <typename Thing>
auto owned(Thing* thing, void (*release)(Thing*)) {
  return std::unique_ptr<Thing, void (*)(Thing*)>(thing, release);
}

auto polygons_of(const engine::Grid& cells) {
  rcContext context(false);
  const std::array<float, 3> low{};
  const std::array high{static_cast<float>(cells.width), 8.0F, static_cast<float>(cells.height)};
  const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
  require_step(rcCreateHeightfield(&context, *field, cells.width, cells.height, low.data(),
                                   high.data(), 1, 1));
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      if (cells.is_open(x, y)) rcAddSpan(&context, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1);
    }
  }
  const auto compact = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  require_step(rcBuildCompactHeightfield(&context, kHeadroom, 1, *field, *compact));
  require_step(rcBuildDistanceField(&context, *compact));
  require_step(rcBuildRegions(&context, *compact, 0, 0, 400));
  const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
  require_step(rcBuildContours(&context, *compact, 1.3F, 0, *contours));
  auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  require_step(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons));
  std::fill_n(polygons->flags, polygons->npolys, 1);
  return polygons;
}

}  // namespace

struct DetourPeer::Parts {
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  int bytes = 0;
  std::array<dtPolyRef, kMostPolygons> corridor{};
  std::array<float, std::size_t{3} * kMostPolygons> corners{};
};

DetourPeer::DetourPeer(const engine::Grid& cells) : parts_(std::make_unique<Parts>()) {
  const auto polygons = polygons_of(cells);
  dtNavMeshCreateParams given{};
  given.verts = polygons->verts;
  given.vertCount = polygons->nverts;
  given.polys = polygons->polys;
  given.polyAreas = polygons->areas;
  given.polyFlags = polygons->flags;
  given.polyCount = polygons->npolys;
  given.nvp = polygons->nvp;
  std::copy_n(polygons->bmin, 3, given.bmin);
  std::copy_n(polygons->bmax, 3, given.bmax);
  given.walkableHeight = kHeadroom;
  given.walkableClimb = given.cs = given.ch = 1;
  given.buildBvTree = true;
  unsigned char* data = nullptr;
  require_step(dtCreateNavMeshData(&given, &data, &parts_->bytes));
  require_step(dtStatusSucceed(parts_->mesh.init(data, parts_->bytes, DT_TILE_FREE_DATA)));
  // More nodes than it can use would only give it a larger table to clear.
  require_step(
      dtStatusSucceed(parts_->query.init(&parts_->mesh, std::min(given.polyCount + 8, 65535))));
}

DetourPeer::~DetourPeer() = default;

std::size_t DetourPeer::bytes() const { return parts_->bytes; }

double DetourPeer::find(const PathQuery& query) {
  auto& [mesh, search, filter, bytes, corridor, corners] = *parts_;
  const std::array<float, 3> reach{2, 2, 2};
  std::array<dtPolyRef, 2> polygons{};
  std::array<std::array<float, 3>, 2> ends{};
  for (int end = 0; end < 2; ++end) {
    const auto [x, y] = end == 0 ? query.start : query.goal;
    const std::array at{static_cast<float>(x), 1.0F, static_cast<float>(y)};
    search.findNearestPoly(at.data(), reach.data(), &filter, &polygons[end], ends[end].data());
  }
  int passed = 0;
  search.findPath(polygons[0], polygons[1], ends[0].data(), ends[1].data(), &filter,
                  corridor.data(), &passed, kMostPolygons);
  if (passed == 0 || corridor[passed - 1] != polygons[1]) return 0;
  int count = 0;
  search.findStraightPath(ends[0].data(), ends[1].data(), corridor.data(), passed, corners.data(),
                          nullptr, nullptr, &count, kMostPolygons);
  double sum = 0;
  for (int at = 3; at < 3 * count; at += 3) {
    const double x = corners[at] - corners[at - 3];
    const double y = corners[at + 2] - corners[at - 1];
    sum += std::sqrt(x * x + y * y);
  }
  return sum;
}

}  // namespace footfall::bench
