// The side panel's Model tab: the walking model, the routing and their parameters.
#include <fmt/core.h>

#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

using engine::ParameterInfo;

// On a linear slider, the usual values of such a range would crowd into its first few pixels.
bool is_logarithmic(const ParameterInfo& info) { return info.min > 0 && info.max >= 20 * info.min; }

float share_of_range(const ParameterInfo& info, float value) {
  if (is_logarithmic(info)) return std::log(value / info.min) / std::log(info.max / info.min);
  return (value - info.min) / (info.max - info.min);
}

// Rounded, so that a saved scene holds numbers that a person might have typed.
float value_in_range(const ParameterInfo& info, float share) {
  const float value = is_logarithmic(info) ? info.min * std::pow(info.max / info.min, share)
                                           : std::lerp(info.min, info.max, share);
  const double step = round_step((is_logarithmic(info) ? value : info.max - info.min) / 100);
  return static_cast<float>(std::round(value / step) * step);
}

std::string pretty_unit(std::string_view unit) {
  std::string pretty(unit);
  if (pretty.ends_with('2')) pretty = pretty.substr(0, pretty.size() - 1) + "²";
  return pretty;
}

void value_field(RunControl& run, const ParameterInfo& info, float value) {
  ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(94));
  ImGui::SetNextItemWidth(scaled(54));
  float typed = value;
  if (ImGui::InputFloat("##value", &typed, 0, 0, "%g", ImGuiInputTextFlags_EnterReturnsTrue) &&
      std::isfinite(typed)) {
    ++run.drag;
    run.tune(info, typed);
  }
  ImGui::SameLine(0, scaled(5));
  text(pretty_unit(info.unit), palette::kDimText);
}

void parameter_row(RunControl& run, const ParameterInfo& info) {
  const Snapshot& now = *run.now;
  const bool is_pending = run.pending.parameter == &info && now.commands_done < run.pending.command;
  const float value = is_pending ? run.pending.value : now.live->parameters.*info.member;
  const engine::Profile profile = now.scene().settings.profile;
  const float usual = profile == engine::Profile::kDesign ? info.design : info.measured;

  ImGui::PushID(&info);
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, scaled(6, 2));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, scaled(0, 1));
  ImGui::AlignTextToFramePadding();
  text(info.name, value == usual ? palette::kText : palette::kCaution);
  value_field(run, info, value);
  const auto held =
      slider(info.name, share_of_range(info, value), {ImGui::GetContentRegionAvail().x, scaled(16)},
             share_of_range(info, usual));
  const bool is_restored = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  if (ImGui::IsItemActivated() || is_restored) ++run.drag;
  if (held && value_in_range(info, *held) != value) run.tune(info, value_in_range(info, *held));
  if (is_restored) run.tune(info, usual);
  ImGui::PopStyleVar(2);
  ImGui::EndGroup();
  if (ImGui::IsItemHovered()) {
    std::string meaning(info.meaning);
    std::erase(meaning, '`');
    tooltip(fmt::format("{}.\n\nRange: {:g} to {:g} {}\nRight-click for the {} profile's {:g}.",
                        meaning, info.min, info.max, pretty_unit(info.unit),
                        engine::profile_name(profile), usual));
  }
  ImGui::PopID();
}

void choose_model(RunControl& run) {
  using enum engine::SteeringModel;
  std::size_t offered = 0;
  const auto offer = [&](const char* name, engine::SteeringModel model, std::string_view meaning) {
    const bool is_chosen = run.now->scene().settings.model == model;
    if (choice_button(name, is_chosen, offered++, 2) && !is_chosen) {
      run.edit(engine::ChooseModel{model});
    }
    tooltip(meaning);
  };
  offer("Headway", kHeadway, "Speed follows the room ahead. The one for evacuation times");
  offer("ORCA", kOrca, "People choose velocities that cannot collide");
  offer("Social force", kSocialForce, "People are bodies that repel, press and rub");
  offer("Continuum", kContinuum, "People follow fields that weigh the crowd's density and flow");
}

void choose_routing(RunControl& run) {
  std::size_t offered = 0;
  const auto offer = [&](const char* name, engine::Routing routing, std::string_view meaning) {
    const bool is_chosen = run.now->scene().settings.routing == routing;
    if (choice_button(name, is_chosen, offered++, 2) && !is_chosen) {
      run.edit(engine::ChooseRouting{routing});
    }
    tooltip(meaning);
  };
  offer("Quickest", engine::Routing::kQuickest, "People weigh congestion, and avoid long queues");
  offer("Shortest", engine::Routing::kShortest, "People keep to the nearest exit");
}

}  // namespace

void show_model_tab(RunControl& run) {
  heading("Model");
  choose_model(run);
  heading("Routing");
  choose_routing(run);
  heading("Parameters");
  for (const ParameterInfo& info : engine::parameter_table()) {
    if (applies_to(info, run.now->scene().settings.model)) parameter_row(run, info);
  }
}

}  // namespace footfall::render
