#include "render/overlays/tracks.hpp"

namespace footfall::render {
namespace {

// A little under the half second, which a sum of steps may just miss.
constexpr double kTrackInterval = 0.499;

}  // namespace

bool Tracks::is_due(double time) const {
  return moments_.empty() || time - moments_.front().time >= kTrackInterval;
}

void Tracks::record(const engine::Frame& frame) {
  while (!moments_.empty() && frame.time - moments_.back().time > kSeconds) moments_.pop_back();
  moments_.push_front({frame.time, std::vector<Spot>(frame.people)});
  std::vector<Spot>& spots = moments_.front().spots;
  for (const engine::Instance& instance : frame.instances) {
    if (instance.radius > 0 && instance.person < spots.size()) {
      spots[instance.person] = {instance.x, instance.y, instance.floor};
    }
  }
}

}  // namespace footfall::render
