// Moves one person who is out of focus along their route.
#include "engine/simulation/focus/coarse_agent.hpp"

#include "engine/planners/mesh/funnel.hpp"
#include "engine/scene/population/random.hpp"

namespace footfall::engine::focus {
namespace {

// A path is held against the focus this often (m).
constexpr double kLookStep = 0.5;
// So far before a stair or a waypoint people become exact, which leaves room for a queue (m).
constexpr float kRunUp = 4;

// The statistics are of gateways that are passed at any point alike.
double share_of_gateway(std::uint32_t id, int gateway) {
  return Random(0, gateway, id, Purpose::kProbe).uniform();
}

}  // namespace

// A point's shortest path through a leaf.
class CoarseAgent::Track {
 public:
  Track(const CoarseAgent& agent, const FloorRoutes& floor_routes)
      : mesh_(floor_routes.graph->division().mesh) {
    const regions::Place from{agent.walker_.point, agent.triangle_};
    const regions::Place to = agent.end(floor_routes);
    first_triangle_ = from.triangle;
    channel_ = channel_within(floor_routes.graph->division(), from, to);
    line_ = mesh::pull_taut(mesh_, from.point, channel_, to.point, 0);
    whole_ = mesh::length_of(line_);
  }

  [[nodiscard]] double whole() const { return whole_; }

  // A short piece of the line that starts at that share of it.
  [[nodiscard]] Segment at(double share) const {
    double rest = share * whole_;
    for (std::size_t end = 1; end < line_.size(); ++end) {
      const Point along = line_[end] - line_[end - 1];
      const double size = length(along);
      if (rest <= size || end + 1 == line_.size()) {
        const Point point = line_[end - 1] + along * std::min(rest / size, 1.0);
        return {point, point + along * (1 / size)};
      }
      rest -= size;
    }
    return {line_.front(), line_.front() + Point{1, 0}};
  }

  // The line runs along walls, where rounding could put a point on their other side.
  [[nodiscard]] Point off_the_walls(Point point) const {
    constexpr double kGap = 0.02;
    int best = first_triangle_;
    for (const int edge : channel_) {
      const int triangle = mesh::triangle_of(mesh_.twin(edge));
      if (depth_in(triangle, point) > depth_in(best, point)) best = triangle;
    }
    const double depth = depth_in(best, point);
    if (depth >= kGap) return point;
    const Point centre = mesh_.centre(best);
    const double deepest = depth_in(best, centre);
    return deepest <= kGap ? centre
                           : point + (centre - point) * ((kGap - depth) / (deepest - depth));
  }

 private:
  [[nodiscard]] double depth_in(int triangle, Point point) const {
    double least = std::numeric_limits<double>::infinity();
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const auto [a, b] = mesh_.segment(edge);
      least = std::min(least, cross(b - a, point - a) / mesh_.width(edge));
    }
    return least;
  }

  const mesh::Mesh& mesh_;
  int first_triangle_;
  mesh::Channel channel_;
  Polyline line_;
  double whole_;
};

CoarseAgent::CoarseAgent(const RouteCache& route_cache, const Walker& walker,
                         std::optional<Point> goal, double time)
    : walker_(walker) {
  const FloorRoutes& own = floor_routes(route_cache);
  const regions::Division& division = own.graph->division();
  const regions::Place start = division.locate(walker.point);
  if (start.triangle == kNone) return;
  if (!goal) {
    stretch_ = own.ways.from(start);
  } else if (const regions::Place last = division.locate(*goal); last.triangle != kNone) {
    own_route_ =
        std::make_shared<OwnRoute>(OwnRoute{stretches_between(*own.graph, start, last), last});
    if (!own_route_->stretches.empty()) stretch_ = own_route_->stretches.front();
  }
  if (stretch_.leaf == kNone) return;
  triangle_ = start.triangle;
  start_ = time;
  stop_ = 1;
  look_ahead(route_cache, time);
}

int CoarseAgent::exit(const RouteCache& route_cache) const {
  return own_route_ ? kernels::own_goal_on(walker_.floor)
                    : floor_routes(route_cache).exits[stretch_.goal];
}

regions::Place CoarseAgent::end(const FloorRoutes& floor_routes) const {
  if (stretch_.gateway == kNone) {
    return own_route_ ? own_route_->goal : floor_routes.ways.place_of(stretch_.goal);
  }
  return floor_routes.graph->division().place_on(stretch_.gateway, stretch_.leaf,
                                                 share_of_gateway(walker_.id, stretch_.gateway));
}

// Someone who stands in focus is due at once, even if they have yet to set off.
double CoarseAgent::due() const {
  return next_ == Next::kFocus && stop_ == 0 ? 0 : start_ + stop_ * duration();
}

double CoarseAgent::share_at(double time) const {
  return time >= due() ? stop_ : time <= start_ ? 0 : (time - start_) / duration();
}

void CoarseAgent::look_ahead(const RouteCache& route_cache, double time) {
  const RouteCache::Page& page = route_cache.page(walker_.floor, walker_.field);
  const double walked = share_at(time);
  stop_ = 1;
  next_ = stretch_.gateway != kNone ? Next::kCrossing : Next::kExit;
  if (next_ == Next::kExit && exit(route_cache) == kNone) {
    stop_ = static_cast<float>(std::max(walked, 1.0 - kRunUp / std::max(stretch_.length, kRunUp)));
    next_ = Next::kFocus;
  }
  if (!page.is_watched[stretch_.leaf]) return;
  const Track track(*this, *page.floor_routes);
  const double step = kLookStep / std::max(track.whole(), kLookStep);
  for (int look = 0; walked + look * step <= stop_; ++look) {
    if (!route_cache.focus().covers(walker_.floor, track.at(walked + look * step).a)) continue;
    stop_ = static_cast<float>(walked + look * step);
    next_ = Next::kFocus;
    return;
  }
}

void CoarseAgent::measure(const RouteCache& route_cache, double time) {
  if (next_ == Next::kRoom) return;
  stretch_.length = static_cast<float>(Track(*this, floor_routes(route_cache)).whole());
  stop_ = 0;
  look_ahead(route_cache, time);
}

void CoarseAgent::advance(const RouteCache& route_cache, double time) {
  const FloorRoutes& own = floor_routes(route_cache);
  while (next_ == Next::kCrossing && due() <= time) {
    const int gateway = stretch_.gateway;
    start_ = due();
    walker_.distance += stretch_.length;
    ++crossed_;
    stretch_ = own_route_ ? own_route_->stretches[crossed_] : own.ways.after(gateway);
    const regions::Place from = own.graph->division().place_on(
        gateway, stretch_.leaf, share_of_gateway(walker_.id, gateway));
    walker_.point = from.point;
    triangle_ = from.triangle;
    look_ahead(route_cache, start_);
  }
}

Walker CoarseAgent::walker_at(const RouteCache& route_cache, double time) const {
  if (next_ == Next::kRoom) return walker_;
  const Track track(*this, floor_routes(route_cache));
  const double share = share_at(time);
  const auto [point, ahead] = track.at(share);
  Walker now = walker_;
  now.point = track.off_the_walls(point);
  now.heading = to_vec2(ahead - point);
  now.distance += static_cast<float>(share * stretch_.length);
  return now;
}

bool CoarseAgent::is_too_short(const RouteCache& route_cache) const {
  constexpr double kFewestWidths = 4;
  if (stretch_.gateway == kNone) return false;
  const auto [a, b] = floor_routes(route_cache).graph->division().gateways[stretch_.gateway].line;
  return cost_to_go() < kFewestWidths * length(b - a);
}

bool CoarseAgent::wavers_from(const CoarseAgent& earlier, const RouteCache& route_cache) const {
  constexpr float kAlike = 0.1F;
  if (next_ == Next::kRoom || earlier.next_ == Next::kRoom) return false;
  const float walked = walker_.distance - earlier.walker_.distance;
  if (walked <= 0 || std::abs(earlier.cost_to_go() - walked - cost_to_go()) > kAlike * cost_to_go())
    return false;
  const auto [point, ahead] = Track(*this, floor_routes(route_cache)).at(0);
  return dot(ahead - point, Point{walker_.heading.x, walker_.heading.y}) < 0;
}

Walker CoarseAgent::walker_at_exit(const RouteCache& route_cache) const {
  Walker then = walker_;
  then.point = end(floor_routes(route_cache)).point;
  then.distance += stretch_.length;
  return then;
}

void CoarseAgent::halt(const RouteCache& route_cache, double time) {
  if (next_ == Next::kRoom) return;
  walker_ = walker_at(route_cache, time);
  stretch_.length *= static_cast<float>(1 - share_at(time));
  start_ = time;
  stop_ = 0;
  next_ = Next::kRoom;
}

}  // namespace footfall::engine::focus
