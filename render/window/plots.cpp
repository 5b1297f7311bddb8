// The plots of people remaining, flow per exit and time per step.
#include <fmt/core.h>

#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "render/drawing/text.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

double time_step(double least) {
  for (const double step : {5, 10, 15, 30, 60, 120, 300, 600, 900, 1800}) {
    if (step >= least) return step;
  }
  return 3600 * std::ceil(least / 3600);
}

std::string name_amount(double value) {
  if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return value >= 1e3 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

// Axes of time against a quantity from zero, drawn in the current window.
class Chart {
 public:
  Chart(ImVec2 low, ImVec2 high, double seconds, double most);

  // Each point is a time and a value, in order of time.
  void line(std::span<const Point> points, Colour colour, float width) const;
  void shade(std::span<const Point> points, Colour colour) const;
  void mark_time(double time, Colour colour) const;

  [[nodiscard]] std::optional<double> pointed_time() const;

 private:
  [[nodiscard]] ImVec2 place(Point point) const;

  ImDrawList& list_;
  ImVec2 low_;
  ImVec2 high_;
  double seconds_;
  double most_;
};

Chart::Chart(ImVec2 low, ImVec2 high, double seconds, double most)
    : list_(*ImGui::GetWindowDrawList()),
      low_(low + scaled(32, 6)),
      high_(high - scaled(12, 18)),
      seconds_(std::max(seconds, 10.0)),
      most_(std::max(most, 1.0)) {
  const double rise = round_step(most_ / 2);
  for (int i = 0; i * rise <= most_; ++i) {
    const float y = std::round(place({0, i * rise}).y);
    list_.AddRectFilled({low_.x, y}, {high_.x, y + 1}, faded(palette::kBorder, i == 0 ? 1 : 0.6F));
    draw_text(list_, Font::kSmall, {low_.x - scaled(6), y}, palette::kDimText,
              name_amount(i * rise), {1, 0.5F});
  }
  const double step = time_step(seconds_ * scaled(60) / std::max(high_.x - low_.x, 1.0F));
  for (int i = 0; i * step <= seconds_; ++i) {
    draw_text(list_, Font::kSmall, place({i * step, 0}) + scaled(0, 5), palette::kDimText,
              clock_time(i * step, false), {0.5F, 0});
  }
}

ImVec2 Chart::place(Point point) const {
  return {std::lerp(low_.x, high_.x, static_cast<float>(point.x / seconds_)),
          std::lerp(high_.y, low_.y, static_cast<float>(point.y / most_))};
}

void Chart::line(std::span<const Point> points, Colour colour, float width) const {
  std::vector<ImVec2> path;
  for (const Point& point : points) {
    const ImVec2 next = place(point);
    const bool is_last = &point == &points.back();
    if (path.empty() || is_last || next.x - path.back().x >= scaled(2)) path.push_back(next);
  }
  list_.AddPolyline(path.data(), static_cast<int>(path.size()), colour, 0, width * scaled(10) / 10);
}

void Chart::shade(std::span<const Point> points, Colour colour) const {
  // Soft edges would show as seams between the strips.
  const ImDrawListFlags flags = list_.Flags;
  list_.Flags &= ~ImDrawListFlags_AntiAliasedFill;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const ImVec2 from = place(points[i - 1]);
    const ImVec2 to = place(points[i]);
    list_.AddQuadFilled(from, to, {to.x, high_.y}, {from.x, high_.y}, colour);
  }
  list_.Flags = flags;
}

void Chart::mark_time(double time, Colour colour) const {
  const float x = std::round(place({time, 0}).x);
  list_.AddRectFilled({x, low_.y}, {x + scaled(1), high_.y}, colour);
}

std::optional<double> Chart::pointed_time() const {
  if (!ImGui::IsWindowHovered() || !ImGui::IsMouseHoveringRect(low_, high_)) return std::nullopt;
  return seconds_ * (ImGui::GetMousePos().x - low_.x) / (high_.x - low_.x);
}

// Of the busiest exits, so many get a colour and so many in all a line. The list has every one.
constexpr std::size_t kColouredExits = 4;
constexpr std::size_t kPlottedExits = 24;

struct Slot {
  ImVec2 low;
  ImVec2 high;
};

// Returns the room under the title.
Slot draw_title(Slot slot, std::string_view title, std::string_view value) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end(slot.high.x - scaled(12), slot.low.y);
  draw_text(list, Font::kStrong, slot.low, palette::kText, title);
  if (slot.low.x + text_size(Font::kStrong, title).x < end.x - text_size(Font::kBody, value).x) {
    draw_text(list, Font::kBody, end, palette::kDimText, value, {1, 0});
  }
  return {slot.low + scaled(0, 24), slot.high};
}

// Marks the events and the present, and returns the sample under the pointer.
std::optional<std::size_t> mark_moments(const Chart& chart, const Snapshot& now) {
  if (now.live) {
    for (const engine::TimelineEntry& entry : now.live->timeline) {
      if (entry.has_happened) chart.mark_time(entry.time, faded(palette::kCaution, 0.4F));
    }
  } else {
    chart.mark_time(now.frame().time, palette::kText);
  }
  const std::optional<double> time = chart.pointed_time();
  if (!time) return std::nullopt;
  const std::size_t sample = now.history->sample_at(*time);
  chart.mark_time(now.history->samples()[sample].time, palette::kDimText);
  return sample;
}

void plot_remaining(const Snapshot& now, Slot slot) {
  const std::vector<History::Sample>& samples = now.history->samples();
  std::vector<Point> points;
  double most = 0;
  for (const History::Sample& sample : samples) {
    points.push_back({sample.time, static_cast<double>(sample.remaining)});
    most = std::max(most, points.back().y);
  }
  slot = draw_title(slot, "People remaining", grouped(now.frame().people - now.frame().arrived));
  const Chart chart(slot.low, slot.high, samples.back().time, most);
  chart.shade(points, faded(palette::kAccent, 0.16F));
  chart.line(points, palette::kAccent, 2);
  if (const auto sample = mark_moments(chart, now)) {
    ImGui::BeginTooltip();
    text(fmt::format("{}   {} remain", clock_time(samples[*sample].time, false),
                     grouped(samples[*sample].remaining)));
    ImGui::EndTooltip();
  }
}

std::vector<std::size_t> busiest_exits(const Snapshot& now, std::optional<int> pointed_exit) {
  const History& history = *now.history;
  const std::size_t last = history.samples().size() - 1;
  std::vector<std::size_t> exits(now.scene().exits.size());
  std::iota(exits.begin(), exits.end(), 0);
  const auto rank = [&](std::size_t exit) {
    return std::pair(pointed_exit == static_cast<int>(exit), history.left_by(exit, last));
  };
  std::stable_sort(exits.begin(), exits.end(),
                   [&](std::size_t a, std::size_t b) { return rank(a) > rank(b); });
  // Colours repeat, so an exit whose colour a busier one has taken goes behind the others.
  for (std::size_t i = 0; i < std::min(exits.size(), kColouredExits); ++i) {
    const auto next = exits.begin() + static_cast<std::ptrdiff_t>(i);
    const auto distinct = std::find_if(next, exits.end(), [&](std::size_t exit) {
      return std::none_of(exits.begin(), next, [exit](std::size_t other) {
        return palette::category(other) == palette::category(exit);
      });
    });
    if (distinct != exits.end()) std::rotate(next, distinct, distinct + 1);
  }
  exits.resize(std::min(exits.size(), kPlottedExits));
  return exits;
}

// As many names as fit on one line. Returns the room under it.
Slot draw_key(Slot slot, const engine::Scene& scene, std::span<const std::size_t> exits) {
  ImVec2 place = slot.low + scaled(32, -3);
  for (const std::size_t exit : exits) {
    const std::string& name = scene.exits[exit].name;
    const float width = text_size(Font::kSmall, name).x;
    if (place.x + width > slot.high.x) break;
    draw_text(*ImGui::GetWindowDrawList(), Font::kSmall, place, palette::category(exit), name);
    place.x += width + scaled(12);
  }
  return {slot.low + scaled(0, 10), slot.high};
}

void plot_flows(const Snapshot& now, std::optional<int> pointed_exit, Slot slot) {
  const History& history = *now.history;
  const std::vector<std::size_t> exits = busiest_exits(now, pointed_exit);
  std::vector<std::vector<Point>> lines(exits.size());
  double most = 0;
  for (std::size_t i = 0; i < exits.size(); ++i) {
    for (std::size_t sample = 0; sample < history.samples().size(); ++sample) {
      lines[i].push_back({history.samples()[sample].time, history.flow(exits[i], sample)});
      most = std::max(most, lines[i].back().y);
    }
  }
  double total = 0;
  const std::size_t present = history.sample_at(now.frame().time);
  for (std::size_t exit = 0; exit < now.scene().exits.size(); ++exit) {
    total += history.flow(exit, present);
  }

  slot = draw_title(slot, "Flow per exit", fmt::format("{:.1f} people/s in all", total));
  const std::size_t coloured = std::min(pointed_exit ? 1 : kColouredExits, exits.size());
  slot = draw_key(slot, now.scene(), std::span(exits).first(coloured));
  const Chart chart(slot.low, slot.high, history.samples().back().time, most);
  for (std::size_t i = exits.size(); i-- > 0;) {
    chart.line(lines[i], i < coloured ? palette::category(exits[i]) : faded(palette::kNobody, 0.3F),
               i < coloured ? 1.6F : 1);
  }
  if (const auto sample = mark_moments(chart, now)) {
    ImGui::BeginTooltip();
    text(clock_time(history.samples()[*sample].time, false));
    for (std::size_t i = 0; i < std::min(exits.size(), kColouredExits); ++i) {
      text(fmt::format("{}   {:.1f} people/s", now.scene().exits[exits[i]].name,
                       lines[i][*sample].y),
           palette::category(exits[i]));
    }
    ImGui::EndTooltip();
  }
}

void plot_timings(RunControl& run, Slot slot) {
  const LiveState& live = *run.now->live;
  if (live.is_on_gpu && !run.controls.times_gpu_stages) {
    ImGui::SetCursorScreenPos(draw_title(slot, "Time per step", "").low);
    if (button("Time the stages")) run.controls.times_gpu_stages = true;
    return tooltip("This slows the run, as the GPU must then wait round each stage");
  }
  const std::vector<engine::StageSeconds>& stages = live.seconds_a_step;
  double total = 0;
  for (const engine::StageSeconds& stage : stages) total += stage.seconds;
  slot = draw_title(slot, "Time per step", total > 0 ? fmt::format("{:.2f} ms", total * 1e3) : "");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float right = slot.high.x - scaled(12);
  const float room = std::max(right - slot.low.x - scaled(140), 0.0F);
  ImVec2 place = slot.low;
  for (const engine::StageSeconds& stage : stages) {
    if (total <= 0 || place.y + scaled(13) > slot.high.y) break;
    draw_text(list, Font::kSmall, place, palette::kDimText, stage.name);
    const auto bar = static_cast<float>(room * stage.seconds / stages.front().seconds);
    list.AddRectFilled(place + scaled(96, 3), place + scaled(97, 11) + ImVec2(bar, 0),
                       faded(palette::kAccent, 0.8F), scaled(2));
    draw_text(list, Font::kSmall, {right, place.y}, palette::kDimText,
              fmt::format("{:.2f}", stage.seconds * 1e3), {1, 0});
    place.y += scaled(17);
  }
}

}  // namespace

void show_plots(RunControl& run, std::optional<int> pointed_exit, const Viewport& place) {
  begin_panel("plots", place, {0, 0});
  const auto slot = [&place](float from, float to) {
    const float start = place.left + scaled(6);
    const float width = place.width - scaled(6);
    return Slot{ImVec2(start + width * from, place.top) + scaled(10, 11),
                ImVec2(start + width * to, place.top + place.height) - scaled(6, 8)};
  };
  const float share = run.now->is_live() ? 0.36F : 0.5F;
  plot_remaining(*run.now, slot(0, share));
  plot_flows(*run.now, pointed_exit, slot(share, 2 * share));
  if (run.now->is_live()) plot_timings(run, slot(2 * share, 1));
  ImGui::End();
}

}  // namespace footfall::render
