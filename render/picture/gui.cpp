// Sets up Dear ImGui with the viewer's fonts and colours.
#include "render/picture/gui.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <dlfcn.h>

#include <array>
#include <cfloat>
#include <fstream>
#include <string>

#include "footfall/error.hpp"

namespace footfall::render {
namespace {

constexpr float kBodySize = 15;

struct Family {
  const char* regular;
  const char* strong;
};

// Under /usr/share/fonts, as Debian, Fedora and Arch lay them out. ImGui's own is the last resort.
constexpr std::array<Family, 6> kFamilies = {{
    {"truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
     "truetype/roboto/unhinted/RobotoTTF/Roboto-Medium.ttf"},
    {"google-roboto/Roboto-Regular.ttf", "google-roboto/Roboto-Medium.ttf"},
    {"TTF/Roboto-Regular.ttf", "TTF/Roboto-Medium.ttf"},
    {"truetype/dejavu/DejaVuSans.ttf", "truetype/dejavu/DejaVuSans-Bold.ttf"},
    {"dejavu-sans-fonts/DejaVuSans.ttf", "dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
    {"TTF/DejaVuSans.ttf", "TTF/DejaVuSans-Bold.ttf"},
}};

// Latin, Greek, Cyrillic and punctuation.
constexpr std::array<ImWchar, 7> kGlyphs = {0x20, 0x21f, 0x370, 0x45f, 0x2010, 0x2027, 0};

void add_font(float pixels, bool is_strong) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = std::round(pixels);
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thinner than it is
  for (const Family& family : kFamilies) {
    const std::string file =
        std::string("/usr/share/fonts/") + (is_strong ? family.strong : family.regular);
    if (!std::ifstream(file)) continue;
    atlas.AddFontFromFileTTF(file.c_str(), config.SizePixels, &config, kGlyphs.data());
    return;
  }
  atlas.AddFontDefault(&config);
}

void set_colours(ImGuiStyle& style) {
  const auto set = [&style](Colour colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(palette::kText, {ImGuiCol_Text});
  set(palette::kDimText, {ImGuiCol_TextDisabled});
  set(palette::kPanel, {ImGuiCol_WindowBg});
  set(rgb(0x1c212a), {ImGuiCol_PopupBg});
  set(palette::kBorder, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
  set(palette::kControl, {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(rgb(0x313a48), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                      ImGuiCol_ScrollbarGrab});
  set(rgb(0x3b4657), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
                      ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(faded(palette::kAccent, 0.25F), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
  set(palette::kAccent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg, ImGuiCol_TableHeaderBg});
  set(rgb(0x000000, 0.55F), {ImGuiCol_ModalWindowDimBg});
}

void set_style(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {14, 12};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {8, 7};
  style.ItemInnerSpacing = {8, 4};
  style.CellPadding = {4, 3};
  style.WindowRounding = 7;
  style.PopupRounding = 6;
  style.ChildRounding = 5;
  style.FrameRounding = 4;
  style.GrabRounding = 3;
  style.ScrollbarSize = 10;
  style.DisabledAlpha = 0.38F;
  style.ScaleAllSizes(scale);
  set_colours(style);
  ImGui::GetStyle() = style;
}

}  // namespace

Gui::Gui() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  // Where the library is missing, ImGui would print a line of its own.
  if (dlopen("libGL.so.1", RTLD_LAZY) == nullptr || !ImGui_ImplOpenGL3_Init("#version 330 core")) {
    ImGui::DestroyContext();
    throw InputError(
        "cannot load libGL.so.1. On Debian or Ubuntu, run \"sudo apt-get install libgl1\".");
  }
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Gui::begin_frame(int width, int height, float scale) {
  ImGuiIO& io = ImGui::GetIO();
  if (scale != scale_) {
    scale_ = scale;
    ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them again
    io.Fonts->Clear();
    add_font(kBodySize * scale, false);  // in the order of Font
    add_font(13 * scale, false);
    add_font(kBodySize * scale, true);
    add_font(21 * scale, true);
    set_style(scale);
  }
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  io.DisplayFramebufferScale = {1, 1};
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Gui::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

float scaled(float pixels) { return std::round(pixels * font(Font::kBody)->FontSize / kBodySize); }

ImVec2 text_size(Font which, std::string_view text) {
  const ImFont& face = *font(which);
  if (text.empty()) return {0, face.FontSize};
  return face.CalcTextSizeA(face.FontSize, FLT_MAX, 0, text.data(), text.data() + text.size());
}

void draw_text(ImDrawList& list, Font which, ImVec2 place, Colour colour, std::string_view text,
               ImVec2 anchor) {
  if (text.empty()) return;
  const ImVec2 size = text_size(which, text);
  list.AddText(font(which), font(which)->FontSize,
               {std::round(place.x - size.x * anchor.x), std::round(place.y - size.y * anchor.y)},
               colour, text.data(), text.data() + text.size());
}

}  // namespace footfall::render
