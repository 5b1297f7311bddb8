#include "engine/focus/roamer.hpp"

#include "engine/mesh/funnel.hpp"
#include "engine/population/random.hpp"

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
class Roamer::Track {
 public:
  Track(const Roamer& roamer, const Chart& chart) : mesh_(chart.graph->division().mesh) {
    const regions::Place from{roamer.walker_.point, roamer.triangle_};
    const regions::Place to = roamer.end(chart);
    first_triangle_ = from.triangle;
    channel_ = channel_within(chart.graph->division(), from, to);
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

Roamer::Roamer(const Atlas& atlas, const Walker& walker, std::optional<Point> goal, double time)
    : walker_(walker) {
  const Chart& own = chart(atlas);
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
  look_ahead(atlas, time);
}

int Roamer::exit(const Atlas& atlas) const {
  return own_route_ ? kernels::own_goal_on(walker_.floor) : chart(atlas).exits[stretch_.goal];
}

regions::Place Roamer::end(const Chart& chart) const {
  if (stretch_.gateway == kNone) {
    return own_route_ ? own_route_->goal : chart.ways.place_of(stretch_.goal);
  }
  return chart.graph->division().place_on(stretch_.gateway, stretch_.leaf,
                                          share_of_gateway(walker_.id, stretch_.gateway));
}

// Someone who stands in focus is due at once, even if they have yet to set off.
double Roamer::due() const {
  return next_ == Next::kFocus && stop_ == 0 ? 0 : start_ + stop_ * duration();
}

double Roamer::share_at(double time) const {
  return time >= due() ? stop_ : time <= start_ ? 0 : (time - start_) / duration();
}

void Roamer::look_ahead(const Atlas& atlas, double time) {
  const Atlas::Page& page = atlas.page(walker_.floor, walker_.field);
  const double walked = share_at(time);
  stop_ = 1;
  next_ = stretch_.gateway != kNone ? Next::kCrossing : Next::kExit;
  if (next_ == Next::kExit && exit(atlas) == kNone) {
    stop_ = static_cast<float>(std::max(walked, 1.0 - kRunUp / std::max(stretch_.length, kRunUp)));
    next_ = Next::kFocus;
  }
  if (!page.is_watched[stretch_.leaf]) return;
  const Track track(*this, *page.chart);
  const double step = kLookStep / std::max(track.whole(), kLookStep);
  for (int look = 0; walked + look * step <= stop_; ++look) {
    if (!atlas.focus().covers(walker_.floor, track.at(walked + look * step).a)) continue;
    stop_ = static_cast<float>(walked + look * step);
    next_ = Next::kFocus;
    return;
  }
}

void Roamer::measure(const Atlas& atlas, double time) {
  if (next_ == Next::kRoom) return;
  stretch_.length = static_cast<float>(Track(*this, chart(atlas)).whole());
  stop_ = 0;
  look_ahead(atlas, time);
}

void Roamer::advance(const Atlas& atlas, double time) {
  const Chart& own = chart(atlas);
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
    look_ahead(atlas, start_);
  }
}

Walker Roamer::walker_at(const Atlas& atlas, double time) const {
  if (next_ == Next::kRoom) return walker_;
  const Track track(*this, chart(atlas));
  const double share = share_at(time);
  const auto [point, ahead] = track.at(share);
  Walker now = walker_;
  now.point = track.off_the_walls(point);
  now.heading = to_vec2(ahead - point);
  now.distance += static_cast<float>(share * stretch_.length);
  return now;
}

bool Roamer::is_ill_foretold(const Atlas& atlas) const {
  constexpr double kFewestWidths = 4;
  if (stretch_.gateway == kNone) return false;
  const auto [a, b] = chart(atlas).graph->division().gateways[stretch_.gateway].line;
  return cost_to_go() < kFewestWidths * length(b - a);
}

bool Roamer::wavers_from(const Roamer& earlier, const Atlas& atlas) const {
  constexpr float kAlike = 0.1F;
  if (next_ == Next::kRoom || earlier.next_ == Next::kRoom) return false;
  const float walked = walker_.distance - earlier.walker_.distance;
  if (walked <= 0 || std::abs(earlier.cost_to_go() - walked - cost_to_go()) > kAlike * cost_to_go())
    return false;
  const auto [point, ahead] = Track(*this, chart(atlas)).at(0);
  return dot(ahead - point, Point{walker_.heading.x, walker_.heading.y}) < 0;
}

Walker Roamer::walker_at_exit(const Atlas& atlas) const {
  Walker then = walker_;
  then.point = end(chart(atlas)).point;
  then.distance += stretch_.length;
  return then;
}

void Roamer::halt(const Atlas& atlas, double time) {
  if (next_ == Next::kRoom) return;
  walker_ = walker_at(atlas, time);
  stretch_.length *= static_cast<float>(1 - share_at(time));
  start_ = time;
  stop_ = 0;
  next_ = Next::kRoom;
}

}  // namespace footfall::engine::focus
