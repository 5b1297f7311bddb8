#include "bench/report.hpp"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "kernels/backends.hpp"

namespace footfall::bench {
namespace {

constexpr double kMillisecondsPerStep = 1000.0 / kStepsPerPass;

// A stage that never ran has no name in its StageTime, but keeps its column.
template <typename... Stages>
constexpr auto names_of_stages(const std::variant<Stages...>* /*stage*/) {
  return std::array{Stages::kInfo.name...};
}
constexpr auto kStageNames = names_of_stages(static_cast<const kernels::Stage*>(nullptr));

std::string split_line(std::string_view name, double seconds, const Split& pass) {
  return fmt::format("    {:<13}{:>11.4f} ms {:>5.1f}%\n", name, seconds * kMillisecondsPerStep,
                     100 * seconds / pass.seconds);
}

}  // namespace

std::string describe_device(const std::string& backend) {
  if (backend == "cpu") {
    return fmt::format("CPU ({} threads)", tbb::this_task_arena::max_concurrency());
  }
  const std::string reason = kernels::cuda_unavailable_reason();
  if (!reason.empty()) throw std::runtime_error(reason);
  kernels::Gpu gpu = kernels::list_gpus().at(0);
  std::erase(gpu.name, ',');
  return fmt::format("{} (sm_{}; {} MiB; CUDA {}.{})", gpu.name, gpu.capability, gpu.memory >> 20,
                     gpu.driver / 1000, gpu.driver % 1000 / 10);
}

std::string as_text(const Request& request, const Figures& figures) {
  std::string text = fmt::format("{} people, {} routes, on {}\n", request.people, request.routing,
                                 describe_device(request.backend));
  text += fmt::format("  Rate: {:.2f} million person-steps a second, {:.4f} ms a step ({})\n",
                      figures.person_steps_per_second / 1e6, figures.step_seconds * 1000,
                      figures.runs > 1 ? fmt::format("median of {} runs", figures.runs) : "1 run");
  text += fmt::format("  Split of a step of {:.4f} ms, over {} steps:\n",
                      figures.pass.seconds * kMillisecondsPerStep, kStepsPerPass);
  for (const kernels::StageTime& stage : figures.pass.stages) {
    if (stage.runs > 0) text += split_line(stage.name, stage.seconds, figures.pass);
  }
  text += split_line("host", figures.pass.host_seconds(), figures.pass);
  text += fmt::format(
      "  Set-up: {:.2f} s (map {:.2f}, placing {:.2f}, start on the host {:.2f}, in stages "
      "{:.2f})\n",
      figures.setup_seconds(), figures.compile_seconds, figures.place_seconds,
      figures.start.host_seconds(), figures.start.seconds - figures.start.host_seconds());
  text += fmt::format("  A frame for the viewer, short of OpenGL: {:.3f} ms\n",
                      figures.frame_seconds * 1000);
  text += fmt::format("  Reading the result: {:.2f} s\n", figures.readout_seconds);
  text += fmt::format(
      "  Bytes a person: {:.1f} for people, {:.1f} for the map and {} field tiles; host peak "
      "{:.0f}\n",
      figures.people_bytes, figures.map_and_field_bytes, figures.refined_tiles,
      figures.peak_host_bytes);
  text += fmt::format("  Mean advance: {:.3f} m/s\n", figures.mean_advance);
  return text + fmt::format("  State hash: {}\n", figures.state_hash);
}

std::string as_csv(const Request& request, const Figures& figures) {
  std::string header;
  std::string row;
  const auto add = [&](std::string name, const auto& value) {
    std::ranges::replace(name, ' ', '_');
    const char* comma = header.empty() ? "" : ",";
    header += comma + name;
    row += fmt::format("{}{}", comma, value);
  };
  const auto add_real = [&](std::string name, double value) {
    add(std::move(name), fmt::format("{:.6g}", value));
  };
  add("device", describe_device(request.backend));
  add("backend", request.backend);
  add("routing", request.routing);
  add("people", request.people);
  add("runs", figures.runs);
  add_real("person_steps_per_s", figures.person_steps_per_second);
  add_real("step_ms", figures.step_seconds * 1000);
  for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
    add_real(fmt::format("{}_ms", kStageNames[stage]),
             figures.pass.stages[stage].seconds * kMillisecondsPerStep);
  }
  add_real("host_ms", figures.pass.host_seconds() * kMillisecondsPerStep);
  add_real("setup_s", figures.setup_seconds());
  add_real("people_bytes", figures.people_bytes);
  add_real("map_and_field_bytes", figures.map_and_field_bytes);
  add_real("peak_host_bytes", figures.peak_host_bytes);
  add_real("mean_advance", figures.mean_advance);
  add("state_hash", figures.state_hash);
  return header + '\n' + row + '\n';
}

}  // namespace footfall::bench
