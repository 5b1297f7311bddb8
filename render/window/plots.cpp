#include <fmt/core.h>

#include <numeric>

#include "render/drawing/text.hpp"
#include "render/window/chart.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

// Of the busiest exits, so many get a colour and so many in all a line. The list has every one.
constexpr std::size_t kColouredExits = 4;
constexpr std::size_t kPlottedExits = 24;

struct Slot {
  ImVec2 low;
  ImVec2 high;
};

// Returns the room under the title.
Slot draw_title(Slot slot, std::string_view title, std::string_view instance) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end(slot.high.x - scaled(12), slot.low.y);
  draw_text(list, Font::kStrong, slot.low, palette::kText, title);
  if (slot.low.x + text_size(Font::kStrong, title).x < end.x - text_size(Font::kBody, instance).x) {
    draw_text(list, Font::kBody, end, palette::kDimText, instance, {1, 0});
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

std::vector<std::size_t> busiest_exits(const Workspace& workspace) {
  const History& history = *workspace.now->history;
  const std::size_t last = history.samples().size() - 1;
  std::vector<std::size_t> exits(workspace.now->scene().exits.size());
  std::iota(exits.begin(), exits.end(), 0);
  const auto rank = [&](std::size_t exit) {
    return std::pair(workspace.pointed_exit == static_cast<int>(exit), history.left_by(exit, last));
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

void plot_flows(const Workspace& workspace, Slot slot) {
  const Snapshot& now = *workspace.now;
  const History& history = *now.history;
  const std::vector<std::size_t> exits = busiest_exits(workspace);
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
  const std::size_t coloured = std::min(workspace.pointed_exit ? 1 : kColouredExits, exits.size());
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

void plot_timings(Workspace& workspace, Slot slot) {
  const LiveState& live = *workspace.now->live;
  if (live.is_on_gpu && !workspace.controls.times_gpu_stages) {
    ImGui::SetCursorScreenPos(draw_title(slot, "Time per step", "").low);
    if (button("Time the stages")) workspace.controls.times_gpu_stages = true;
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

void show_plots(Workspace& workspace, const Viewport& place) {
  begin_panel("plots", place, {0, 0});
  const auto slot = [&place](float from, float to) {
    const float start = place.left + scaled(6);
    const float width = place.width - scaled(6);
    return Slot{ImVec2(start + width * from, place.top) + scaled(10, 11),
                ImVec2(start + width * to, place.top + place.height) - scaled(6, 8)};
  };
  const float share = workspace.is_live() ? 0.36F : 0.5F;
  plot_remaining(*workspace.now, slot(0, share));
  plot_flows(workspace, slot(share, 2 * share));
  if (workspace.is_live()) plot_timings(workspace, slot(2 * share, 1));
  ImGui::End();
}

}  // namespace footfall::render
