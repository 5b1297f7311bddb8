// One iteration of the queue forecast: load the ways, find the waits, shift the splits.
#include "engine/navigation/choice/queue_forecast.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "engine/navigation/navigation.hpp"

#include "engine/scene/population/random.hpp"

namespace footfall::engine {
namespace {

using kernels::kFar;
using kernels::kSpans;
using kernels::moment_of;
using kernels::span_start;

constexpr float kSecondsPerMetre = 1 / kernels::kOrdinarySpeed;
// Ways are taken in the order of their distance from the goal. A detour goes against that order,
// and takes a sweep more.
constexpr int kMostSweeps = 12;
constexpr float kFewPeople = 0.01F;
// At most this share of those who take a slower way change to the quickest in an iteration.
constexpr float kLargestShift = 0.3F;

// Adds people who arrive evenly between two times.
void spread_over(float from, float to, float people, std::span<float, kSpans> arrivals) {
  const int first = moment_of(from).span;
  const int last = moment_of(to).span;
  float left = people;
  for (int span = first; span < last; ++span) {
    const float part =
        people * (span_start(span + 1) - std::max(from, span_start(span))) / (to - from);
    arrivals[span] += part;
    left -= part;
  }
  arrivals[last] += std::max(left, 0.0F);
}

// What taking a successor adds to the shortest trip, m.
float detour_of(const WayGraph& graph, int way, int entry) {
  const auto [next, walk] = graph.successors[entry];
  return walk + graph.ways[next].rest - graph.ways[way].rest;
}

int shortest_successor(const WayGraph& graph, int way) {
  int best = graph.first_successor[way];
  for (int entry = best; entry < graph.first_successor[way + 1]; ++entry) {
    if (detour_of(graph, way, entry) < detour_of(graph, way, best)) best = entry;
  }
  return best;
}

bool is_last(const WayGraph& graph, int way) {
  return graph.first_successor[way] == graph.first_successor[way + 1];
}

}  // namespace

void find_waits(float backlog, const float* work, float* waits) {
  waits[0] = backlog;
  for (int span = 0; span < kSpans; ++span) {
    const float served = span_start(span + 1) - span_start(span);
    waits[span + 1] = std::max(waits[span] + work[span] - served, 0.0F);
  }
}

QueueForecast::QueueForecast(const WayGraph& graph)
    : ways_(graph.ways.size()), splits_(graph.successors.size()) {
  for (const int way : graph.order) {
    if (!is_last(graph, way)) splits_[shortest_successor(graph, way)].fill(1);
  }
}

// All who will get to the end of each way, by the waits and splits so far.
std::vector<QueueForecast::BySpan> QueueForecast::send_on(
    const WayGraph& graph, std::span<const std::uint32_t> bound) const {
  std::vector<BySpan> arrivals(ways_.size());
  std::vector<BySpan> coming(ways_.size());
  for (std::size_t entry = 0; entry < bound.size(); ++entry) {
    coming[entry / kSpans][entry % kSpans] = static_cast<float>(bound[entry]);
  }
  bool has_any = true;
  for (int sweep = 0; sweep < kMostSweeps && std::exchange(has_any, false); ++sweep) {
    for (auto way = graph.order.rbegin(); way != graph.order.rend(); ++way) {
      const float* wait = ways_[*way].wait;
      for (int span = 0; span < kSpans; ++span) {
        if (coming[*way][span] < kFewPeople) continue;
        has_any = true;
        const float people = std::exchange(coming[*way][span], 0);
        arrivals[*way][span] += people;
        for (int entry = graph.first_successor[*way]; entry < graph.first_successor[*way + 1];
             ++entry) {
          const float some = people * splits_[entry][span];
          if (some < kFewPeople) continue;
          const float walk = graph.successors[entry].walk * kSecondsPerMetre;
          spread_over(span_start(span) + wait[span] + walk,
                      span_start(span + 1) + wait[span + 1] + walk, some,
                      coming[graph.successors[entry].way]);
        }
      }
    }
  }
  return arrivals;
}

void QueueForecast::queue_up(const Network& network, std::span<const BySpan> arrivals,
                             std::span<const float> backlogs) {
  std::vector<BySpan> work(network.servers);
  for (int way = 0; way < std::ssize(ways_); ++way) {
    for (const Pass* pass : {&network.field_of(way).pass, &network.field_of(way).bank}) {
      for (int span = 0; pass->server != kNone && span < kSpans; ++span) {
        work[pass->server][span] += arrivals[way][span] * pass->interval;
      }
    }
  }
  for (int way = 0; way < std::ssize(ways_); ++way) {
    const int server = network.field_of(way).pass.server;
    if (server != kNone) find_waits(backlogs[server], work[server].data(), ways_[way].wait);
    float* behind = ways_[way].behind;
    for (int span = kSpans - 1; span >= 0; --span)
      behind[span] = behind[span + 1] + arrivals[way][span];
  }
}

// The delay (s) from the end of a way via one successor, for someone who gets there at the start of
// a span.
float QueueForecast::delay_by(const WayGraph& graph, int way, int entry, int time) const {
  const auto [next, walk] = graph.successors[entry];
  if (graph.ways[next].rest >= kFar) return kFar;
  // People take a free gate even where they would only wait the longer further on.
  const bool is_gate = graph.ways[way].most_walk < kFar;
  const float arrival =
      span_start(time) + (is_gate ? 0 : ways_[way].wait[time]) + walk * kSecondsPerMetre;
  return detour_of(graph, way, entry) * kSecondsPerMetre +
         value_at(ways_[next].delay, moment_of(arrival));
}

int QueueForecast::quickest_after(const WayGraph& graph, int way, int time) const {
  float least = kFar;
  int best = kNone;
  for (int entry = graph.first_successor[way]; entry < graph.first_successor[way + 1]; ++entry) {
    const float delay = delay_by(graph, way, entry, time);
    if (delay < least) best = graph.successors[entry].way;
    least = std::min(least, delay);
  }
  return best;
}

// Returns whether any delay has dropped.
bool QueueForecast::look_ahead(const Navigation& navigation, const WayGraph& graph, int way,
                               float weight) {
  kernels::WayForecast& own = ways_[way];
  own.interval = own.own_interval = weight * navigation.network.field_of(way).pass.interval;
  if (const int next = quickest_after(graph, way, 0); next != kNone) {
    own.interval = std::max(own.interval, ways_[next].interval);
  }
  bool has_dropped = false;
  for (int time = 0; time <= kSpans; ++time) {
    float least = is_last(graph, way) ? 0 : kFar;
    for (int entry = graph.first_successor[way]; entry < graph.first_successor[way + 1]; ++entry) {
      least = std::min(least, delay_by(graph, way, entry, time));
    }
    const float delay = weight * own.wait[time] + least;
    has_dropped = has_dropped || delay < own.delay[time] - 0.1F;
    own.delay[time] = delay;
  }
  return has_dropped;
}

// The more that a successor loses against the quickest, the more of its share it gives to that.
void QueueForecast::shift_splits(const WayGraph& graph, int way) {
  const int first = graph.first_successor[way];
  std::vector<float> delays(graph.first_successor[way + 1] - first);
  for (int span = 0; delays.size() > 1 && span < kSpans; ++span) {
    for (int rank = 0; rank < std::ssize(delays); ++rank) {
      delays[rank] = 0.5F * (delay_by(graph, way, first + rank, span) +
                             delay_by(graph, way, first + rank, span + 1));
    }
    const auto best = std::ranges::min_element(delays) - delays.begin();
    const float before = span_start(span + 1) + ways_[way].wait[span + 1];
    for (int rank = 0; rank < std::ssize(delays); ++rank) {
      const float loss = (delays[rank] - delays[best]) / (before + delays[rank]);
      const float shift = splits_[first + rank][span] * std::min(loss, kLargestShift);
      splits_[first + rank][span] -= shift;
      splits_[first + best][span] += shift;
    }
  }
}

// Those of all fields count who make for the same opening or destination next.
void QueueForecast::weigh_company(const WayGraph& graph, std::span<const std::uint32_t> bound,
                                  float herding) {
  const auto end_of = [&](std::size_t way) {
    return std::pair(graph.ways[way].queue, graph.ways[way].destination);
  };
  std::map<std::pair<int, int>, double> people;
  for (std::size_t entry = 0; herding > 0 && entry < bound.size(); ++entry) {
    if (bound[entry] > 0) people[end_of(entry / kSpans)] += bound[entry];
  }
  const auto appeal = [&](double others) {
    return others > 0 ? static_cast<float>(herding * portable_log(1 + others) / std::numbers::ln2)
                      : 0;
  };
  for (std::size_t way = 0; way < ways_.size(); ++way) {
    const auto found = people.find(end_of(way));
    const double count = found != people.end() ? found->second : 0;
    ways_[way].appeal = appeal(count);
    ways_[way].own_appeal = appeal(count) - appeal(count - 1);
  }
}

void QueueForecast::update(const Navigation& navigation, const WayGraph& graph,
                           std::span<const std::uint32_t> bound, std::span<const float> backlogs,
                           float weight) {
  queue_up(navigation.network, send_on(graph, bound), backlogs);
  for (const int way : graph.order) std::ranges::fill(ways_[way].delay, kFar);
  bool has_dropped = true;
  for (int sweep = 0; sweep < kMostSweeps && std::exchange(has_dropped, false); ++sweep) {
    for (const int way : graph.order) has_dropped |= look_ahead(navigation, graph, way, weight);
  }
  for (const int way : graph.order) {
    if (navigation.bodies.fields[graph.ways[way].owner].has_choice) shift_splits(graph, way);
  }
}

}  // namespace footfall::engine
