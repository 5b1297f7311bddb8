// Lays out and draws the controls.
#include "render/window/widgets.hpp"

#include <string>

namespace footfall::render {
namespace {

constexpr ImGuiWindowFlags kFixedWindow =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
    ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollWithMouse;

Colour foreground_of(Emphasis emphasis) {
  if (emphasis == Emphasis::kPrimary) return palette::kVoid;
  return emphasis == Emphasis::kChosen ? rgb(0x9ccdff) : palette::kText;
}

Colour background_of(Emphasis emphasis, bool is_hovered) {
  if (emphasis == Emphasis::kPrimary) return is_hovered ? rgb(0x74b9fa) : palette::kAccent;
  if (emphasis == Emphasis::kChosen) return faded(palette::kAccent, is_hovered ? 0.34F : 0.25F);
  if (is_hovered) return ImGui::GetColorU32(ImGuiCol_ButtonHovered);
  return emphasis == Emphasis::kNormal ? palette::kControl : 0;
}

// Lays out a control that is drawn by hand, and returns whether it was clicked.
bool clickable(std::string_view name, ImVec2 size) {
  ImGui::PushID(name.data(), name.data() + name.size());
  const bool is_clicked = ImGui::InvisibleButton("", {std::max(size.x, 1.0F), size.y});
  ImGui::PopID();
  Probe::mark(name);
  return is_clicked;
}

ImVec2 item_centre() { return (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F; }

// ImGui::GetColorU32 fades the colours of a disabled control.
void fill_item(Emphasis emphasis) {
  ImGui::GetWindowDrawList()->AddRectFilled(
      ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
      ImGui::GetColorU32(background_of(emphasis, ImGui::IsItemHovered())), scaled(5));
}

}  // namespace

void begin_panel(const char* name, const Viewport& place, ImVec2 padding) {
  ImGui::SetNextWindowPos({place.left, place.top});
  ImGui::SetNextWindowSize({place.width, place.height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(name, nullptr, kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(4);
}

void begin_card(const char* name, ImVec2 place, ImVec2 anchor, ImVec2 padding) {
  ImGui::SetNextWindowPos(place, ImGuiCond_Always, anchor);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(name, nullptr, kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar();
}

void text(std::string_view words, Colour colour, Font face) {
  ImGui::PushFont(font(face));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  const char* start = words.empty() ? "" : words.data();
  ImGui::TextUnformatted(start, start + words.size());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void paragraph(std::string_view words, Colour colour, float width) {
  ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void text_on_right(std::string_view words, Colour colour) {
  const float spare = ImGui::GetContentRegionAvail().x - text_size(Font::kBody, words).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(std::floor(spare), 0.0F));
  text(words, colour);
}

void heading(std::string_view words) {
  ImGui::Dummy(scaled(0, 3));
  text(words, palette::kText, Font::kStrong);
}

void fact(std::string_view name, std::string_view value) {
  text(name, palette::kDimText);
  ImGui::SameLine();
  text_on_right(value);
}

void tooltip(std::string_view words, std::string_view shortcut) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(10, 7));
  // Beside the pointer, it would hide the next button of the toolbar.
  if (ImGui::GetWindowPos().y == 0) {
    const float share = item_centre().x / ImGui::GetIO().DisplaySize.x;
    ImGui::SetNextWindowPos({item_centre().x, ImGui::GetWindowHeight() + scaled(4)}, 0, {share, 0});
  }
  ImGui::BeginTooltip();
  paragraph(words, palette::kText, scaled(320));
  if (!shortcut.empty()) {
    ImGui::SameLine(0, scaled(14));
    text(shortcut, palette::kDimText);
  }
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool button(const char* name, Emphasis emphasis, float width) {
  const Font face = emphasis == Emphasis::kPrimary ? Font::kStrong : Font::kBody;
  const float natural = text_size(face, name).x + scaled(22);
  const bool is_clicked = clickable(name, {width > 0 ? width : natural, scaled(28)});
  fill_item(emphasis);
  draw_text(*ImGui::GetWindowDrawList(), face, item_centre(),
            ImGui::GetColorU32(foreground_of(emphasis)), name, {0.5F, 0.5F});
  return is_clicked;
}

bool choice_button(std::string_view name, bool is_chosen, std::size_t index, int across) {
  const auto count = static_cast<float>(across);
  const float whole = ImGui::GetContentRegionAvail().x;
  if (index % across != 0) ImGui::SameLine(0, scaled(6));
  return button(std::string(name).c_str(), is_chosen ? Emphasis::kChosen : Emphasis::kNormal,
                std::floor((whole - scaled(6) * (count - 1)) / count));
}

bool icon_button(const char* name, Icon icon, Emphasis emphasis, float side) {
  const bool is_clicked = clickable(name, scaled(side, side));
  fill_item(emphasis);
  draw_icon(*ImGui::GetWindowDrawList(), icon, item_centre(),
            ImGui::GetColorU32(foreground_of(emphasis)));
  return is_clicked;
}

bool toggle_switch(std::string_view name, bool is_on) {
  const bool is_clicked = clickable(name, scaled(30, 17));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Colour off = ImGui::IsItemHovered() ? rgb(0x4a566a) : rgb(0x394353);
  list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                     ImGui::GetColorU32(is_on ? palette::kAccent : off), scaled(9));
  list.AddCircleFilled(item_centre() + scaled(is_on ? 6 : -6, 0), scaled(6),
                       ImGui::GetColorU32(palette::kText), 20);
  return is_clicked;
}

bool labelled_switch(std::string_view title, bool is_on, std::string_view remark,
                     std::string_view name) {
  ImGui::BeginGroup();
  bool is_clicked = toggle_switch(name.empty() ? title : name, is_on);
  ImGui::SameLine(0, scaled(10));
  text(title);
  is_clicked = is_clicked || ImGui::IsItemClicked();
  if (!remark.empty()) {
    ImGui::SameLine();
    text_on_right(remark, palette::kDimText);
  }
  ImGui::EndGroup();
  return is_clicked;
}

bool row(std::string_view words, bool is_chosen, std::optional<Icon> icon, Colour icon_colour) {
  const bool is_clicked = clickable(words, {ImGui::GetContentRegionAvail().x, scaled(26)});
  const Emphasis emphasis = is_chosen ? Emphasis::kChosen : Emphasis::kQuiet;
  fill_item(emphasis);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 start(ImGui::GetItemRectMin().x, item_centre().y);
  if (icon) draw_icon(list, *icon, start + scaled(16, 0), icon_colour);
  draw_text(list, Font::kBody, start + scaled(icon ? 33 : 9, 0),
            ImGui::GetColorU32(foreground_of(emphasis)), words, {0, 0.5F});
  return is_clicked;
}

std::optional<float> slider(std::string_view name, float share, ImVec2 size,
                            std::optional<float> notch) {
  clickable(name, size);
  const float knob = scaled(6);
  const ImVec2 start(ImGui::GetItemRectMin().x + knob, std::round(item_centre().y));
  const float span = std::max(size.x - 2 * knob, 1.0F);
  std::optional<float> held;
  if (ImGui::IsItemActive()) {
    held = std::clamp((ImGui::GetMousePos().x - start.x) / span, 0.0F, 1.0F);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](float part) { return start + ImVec2(std::round(span * part), 0); };
  const ImVec2 half = scaled(2, 2);
  list.AddRectFilled(start - half, at(1) + half, ImGui::GetColorU32(rgb(0x323b49)), half.y);
  list.AddRectFilled(start - half, at(share) + half, ImGui::GetColorU32(palette::kAccent), half.y);
  if (notch) {
    list.AddRectFilled(at(*notch) - scaled(0, 5), at(*notch) + scaled(1, 5), palette::kDimText);
  }
  list.AddCircleFilled(at(share), knob + (held || ImGui::IsItemHovered() ? scaled(1) : 0),
                       ImGui::GetColorU32(palette::kText), 20);
  return held;
}

}  // namespace footfall::render
