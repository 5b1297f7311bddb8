// Steps an open square in DetourCrowd. bench/peers/walk.py says what it reads and prints.

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <vector>

namespace footfall::bench {
namespace {

constexpr float kCrowdStep = 0.1F;
constexpr float kAgentHeight = 2;

struct CrowdWalker {
  float x;
  float y;
  float direction;
};

// One polygon, whose corners are one cell apart.
bool make_square_mesh(float side, dtNavMesh& mesh) {
  constexpr std::uint16_t kNoNeighbour = 0xFFFF;
  const std::array<std::uint16_t, 12> corners{0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
  const std::array<std::uint16_t, 8> polygon{
      0, 1, 2, 3, kNoNeighbour, kNoNeighbour, kNoNeighbour, kNoNeighbour};
  const std::uint16_t flags = 1;
  const std::uint8_t area = 0;
  dtNavMeshCreateParams given{};
  given.verts = corners.data();
  given.vertCount = given.nvp = 4;
  given.polys = polygon.data();
  given.polyFlags = &flags;
  given.polyAreas = &area;
  given.polyCount = 1;
  given.bmax[0] = given.bmax[2] = given.cs = side;
  given.bmax[1] = given.walkableHeight = kAgentHeight;
  given.ch = given.walkableClimb = 1;
  unsigned char* data = nullptr;
  int size = 0;
  return dtCreateNavMeshData(&given, &data, &size) &&
         dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

int walk_in_detour() {
  float side = 0;
  float duration = 0;
  dtCrowdAgentParams body{};
  std::cin >> side >> duration >> body.radius >> body.maxSpeed;
  std::vector<CrowdWalker> walkers;
  for (CrowdWalker it{}; std::cin >> it.x >> it.y >> it.direction;) walkers.push_back(it);
  const auto count = static_cast<int>(walkers.size());

  dtNavMesh mesh;
  dtCrowd crowd;
  if (count == 0 || !make_square_mesh(side, mesh) || !crowd.init(count, body.radius, &mesh)) {
    std::cerr << "error: DetourCrowd could not set up this square.\n";
    return 1;
  }
  // The proportions of Recast's own demo.
  body.height = kAgentHeight;
  body.maxAcceleration = 8;
  body.collisionQueryRange = 12 * body.radius;
  body.pathOptimizationRange = 30 * body.radius;
  body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
  for (const CrowdWalker& walker : walkers) {
    const int agent = crowd.addAgent(std::array{walker.x, 0.0F, walker.y}.data(), &body);
    const std::array goal{walker.direction > 0 ? side - 1 : 1.0F, 0.0F, walker.y};
    crowd.requestMoveTarget(agent, crowd.getAgent(agent)->corridor.getFirstPoly(), goal.data());
  }

  const std::int64_t steps = std::lround(duration / kCrowdStep);
  const auto start = std::chrono::steady_clock::now();
  for (std::int64_t step = 0; step < steps; ++step) crowd.update(kCrowdStep, nullptr);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  double metres = 0;
  for (int agent = 0; agent < count; ++agent) {
    metres += (crowd.getAgent(agent)->npos[0] - walkers[agent].x) * walkers[agent].direction;
  }
  std::cout << kCrowdStep << ' ' << seconds.count() << ' ' << metres / count << '\n';
  return 0;
}

}  // namespace
}  // namespace footfall::bench

int main() { return footfall::bench::walk_in_detour(); }
