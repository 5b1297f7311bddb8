// `footfall render`: checks the options, steps to each time, and writes a PNG file.
#include <fmt/core.h>
#include <stb_image_write.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <new>
#include <span>
#include <string>
#include <system_error>

#include "engine/base/output_file.hpp"
#include "engine/base/threads.hpp"
#include "footfall/error.hpp"
#include "render/commands.hpp"
#include "render/gl/offscreen.hpp"
#include "render/picture/picture.hpp"
#include "render/playback/observer.hpp"

namespace footfall::render {
namespace {

constexpr int kSmallestSide = 64;
constexpr int kLargestSide = 8192;

template <typename Items>
std::string list_names(const Items& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " or " : ", ";
    text += items[i].name;
  }
  return text;
}

template <typename Items>
const auto& find_named(const Items& items, std::string_view name, std::string_view flag) {
  for (const auto& item : items) {
    if (item.name == name) return item;
  }
  throw InputError(fmt::format("{} is \"{}\". Give {}.", flag, name, list_names(items)));
}

void check_numbers(const RenderOptions& options) {
  if (!std::isfinite(options.at) || options.at < 0) {
    throw InputError(fmt::format("--at is {}. Give a time in seconds, from 0.", options.at));
  }
  if (options.until && !(*options.until >= options.at)) {
    throw InputError(fmt::format("--until is {}. Give a time no earlier than --at, which is {}.",
                                 *options.until, options.at));
  }
  if (!(options.fps >= 0.001 && options.fps <= 1000)) {
    throw InputError(fmt::format("--fps is {}. Give a number from 0.001 to 1000.", options.fps));
  }
  const auto [width, height] = options.size;
  if (std::min(width, height) < kSmallestSide || std::max(width, height) > kLargestSide) {
    throw InputError(fmt::format("--size is {}x{}. Give each side from {} to {} pixels.", width,
                                 height, kSmallestSide, kLargestSide));
  }
  if (options.region) {
    const auto [x0, y0, x1, y1] = *options.region;
    const double area = (x1 - x0) * (y1 - y0);
    if (!std::isfinite(area) || area == 0) {
      throw InputError(fmt::format("--region is {},{},{},{}. Give two opposite corners of a box.",
                                   x0, y0, x1, y1));
    }
  }
}

void check_fits_the_stacked_view(const RenderOptions& options) {
  const auto refuse = [](std::string_view flag) {
    throw InputError(fmt::format(
        "{} is for the plan of one floor, and --stacked shows them all. Give one of the two.",
        flag));
  };
  if (!options.floor.empty()) refuse("--floor");
  if (options.region) refuse("--region");
  if (!options.overlays.empty()) refuse("--overlay");
}

// All that can be checked before the scene is read.
ViewSettings choose_settings(const RenderOptions& options) {
  check_numbers(options);
  if (options.out.extension() != ".png" && options.out.extension() != ".PNG") {
    throw InputError(
        fmt::format("--out is \"{}\". Give a file whose name ends in .png.", options.out.string()));
  }

  if (options.is_stacked) check_fits_the_stacked_view(options);

  ViewSettings settings;
  settings.is_stacked = options.is_stacked;
  for (const std::string& name : options.overlays) {
    const Overlay& overlay = find_named(all_overlays(), name, "--overlay");
    std::erase(settings.overlays, &overlay);
    for (const Overlay* other : settings.overlays) {
      if (!overlay.covers_floor || !other->covers_floor) continue;
      throw InputError(fmt::format("--overlay {} would hide --overlay {}. Give one of the two.",
                                   name, other->name));
    }
    settings.overlays.push_back(&overlay);
    settings.colouring = Colouring::kPlain;
  }
  if (!options.colouring.empty()) {
    settings.colouring = find_named(kColourings, options.colouring, "--colour").colouring;
  }
  return settings;
}

void check_fits_a_recording(const ViewSettings& settings) {
  const auto refuse = [](std::string_view flag, std::string_view name) {
    throw InputError(fmt::format(
        "{} {} needs routes, which a run's folder does not hold. Give the scene instead.", flag,
        name));
  };
  if (settings.colouring == Colouring::kExit) refuse("--colour", "exit");
  for (const Overlay* overlay : settings.overlays) {
    if (overlay->needs == Needs::kSimulation) refuse("--overlay", overlay->name);
  }
}

void check_fits_the_air(const ViewSettings& settings, const engine::AirView& air) {
  const auto refuse = [](std::string_view flag, std::string_view name, std::string_view what) {
    throw InputError(fmt::format("{} {} needs a [[fire]] or a [[hazard]]{}, and there is none.",
                                 flag, name, what));
  };
  if (settings.colouring == Colouring::kDose && !air.exists()) refuse("--colour", "dose", "");
  for (const Overlay* overlay : settings.overlays) {
    if (!lacks_air(*overlay, air)) continue;
    refuse("--overlay", overlay->name,
           overlay->needs == Needs::kHeat ? " with a temperature" : " with smoke");
  }
}

int choose_floor(const RenderOptions& options, const engine::Scene& scene,
                 const Building& building) {
  if (options.floor.empty()) return 0;
  const auto named = std::ranges::find(scene.floors, options.floor, &engine::Floor::name);
  if (named != scene.floors.end()) return static_cast<int>(named - scene.floors.begin());
  std::vector<engine::Floor> choices;
  choices.reserve(building.storeys.size());
  for (const Storey& storey : building.storeys) choices.push_back(scene.floors[storey.floor]);
  throw InputError(fmt::format("--floor is \"{}\". Give {}.", options.floor, list_names(choices)));
}

// Makes the file's folder if need be. Throws InputError unless a file could be put there.
void prepare_to_write(const std::filesystem::path& file) {
  const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
    error = std::make_error_code(std::errc::is_a_directory);
  }
  if (error) {
    throw InputError(
        fmt::format("cannot write {}: {}. Give another --out.", file.string(), error.message()));
  }
}

// Whole or not at all. The pixels are red, green and blue, from the top row down.
void write_png(const std::filesystem::path& file, int width, int height,
               std::span<const std::uint8_t> pixels) {
  std::string bytes;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, width, height, 3, pixels.data(), width * 3) == 0) {
    throw std::bad_alloc();
  }

  engine::Replacement picture(file);
  picture.write(bytes);
  picture.publish();
}

// A time that a sum of steps misses by less than this is reached.
constexpr double kSlack = 1e-6;

std::filesystem::path numbered(std::filesystem::path file, std::size_t number) {
  return file.replace_filename(
      fmt::format("{}-{:05}{}", file.stem().string(), number, file.extension().string()));
}

// Brings one source to each time in turn, and takes its picture.
class StillRenderer {
 public:
  StillRenderer(const RenderOptions& options, Source& source, ViewSettings settings)
      : options_(options), source_(source), observer_(source), settings_(std::move(settings)) {
    const auto [width, height] = options.size;
    // Text and lines grow with a large picture, as they would on a finer display.
    scale_ = std::max(
        1.0F, std::min(static_cast<float>(width) / 1600, static_cast<float>(height) / 1000));
    camera_.set_viewport({0, 0, static_cast<float>(width), static_cast<float>(height)});

    const engine::Frame first = source.frame(false);
    check_fits_the_air(settings_, first.air);
    people_ = first.people;
    const Building building(*first.scene);
    settings_.floor = choose_floor(options, *first.scene, building);
    if (options.is_stacked) {
      camera_.set_angle(stacked_angle(building));
      fit_stack(camera_, building, Point{130, 64} * scale_);
    } else if (options.region) {
      Box box;
      box.add({(*options.region)[0], (*options.region)[1]});
      box.add({(*options.region)[2], (*options.region)[3]});
      camera_.fit(box, {});
    } else {
      camera_.fit(building.storey_of(settings_.floor).bounds, Point{90, 80} * scale_);
    }
    settings_.look_through(camera_, scale_);
    observer_.seek(source.session() != nullptr ? 0 : options.at, settings_);
  }

  // Returns false if it was cancelled.
  bool reach(double time) {
    while (true) {
      if (options_.on_progress) {
        options_.on_progress({source_.time(), options_.until.value_or(options_.at), people_,
                              people_ - source_.history()->samples().back().remaining});
      }
      if (options_.cancelled && options_.cancelled()) return false;
      if (source_.finished() || source_.time() >= time - kSlack) return true;
      // A time between two steps is drawn between them, so the first must be seen too.
      if (source_.time() + source_.interval() > time + kSlack) observer_.look(bare_settings(), {});
      source_.advance();
      observer_.note_advance(settings_);
    }
  }

  void take(double time, const std::filesystem::path& file) {
    const auto [width, height] = options_.size;
    const Visuals& visuals = observer_.look(settings_, {.interpolates = true});
    const auto lag = static_cast<float>(std::max(source_.time() - time, 0.0) / source_.interval());
    Picture::clear();
    picture_.paint(visuals, lag, camera_, height, scale_);
    gui_.begin_frame(width, height, scale_);
    annotate(visuals, lag, camera_);
    draw_caption(visuals, std::min(time, source_.time()));
    Gui::end_frame();
    write_png(file, width, height, canvas_.pixels());
  }

 private:
  // Of the same plan, so that it is not drawn again for each picture.
  [[nodiscard]] ViewSettings bare_settings() const {
    ViewSettings bare;
    bare.floor = settings_.floor;
    bare.is_stacked = settings_.is_stacked;
    return bare;
  }

  const RenderOptions& options_;
  Source& source_;
  Observer observer_;
  ViewSettings settings_;
  Camera camera_;
  float scale_ = 1;
  std::int64_t people_ = 0;

  gl::OffscreenContext context_;
  gl::Canvas canvas_{options_.size[0], options_.size[1]};
  Gui gui_;
  Picture picture_;
};

std::vector<std::filesystem::path> render_in_arena(const RenderOptions& options) {
  const ViewSettings settings = choose_settings(options);
  check_options_apply(options.path, options.scene);
  SceneOptions unwarned = options.scene;
  unwarned.on_warning = {};  // the session lists them all, with those of its back end
  const std::unique_ptr<Source> source = open_source(options.path, unwarned, options.backend);
  if (source->session() == nullptr) check_fits_a_recording(settings);
  if (options.scene.on_warning) std::ranges::for_each(source->warnings(), options.scene.on_warning);
  StillRenderer renderer(options, *source, settings);
  prepare_to_write(options.until ? numbered(options.out, 0) : options.out);

  std::vector<std::filesystem::path> files;
  while (true) {
    const double time = options.at + static_cast<double>(files.size()) / options.fps;
    if (time > options.until.value_or(options.at) + kSlack || !renderer.reach(time)) break;
    files.push_back(options.until ? numbered(options.out, files.size()) : options.out);
    engine::require_no_input(files.back(), source->files());
    renderer.take(time, files.back());
    if (source->time() >= time - kSlack) continue;
    if (options.scene.on_warning) {
      options.scene.on_warning(fmt::format("the run ends at {:.1f} s, which {} shows.",
                                           source->time(), files.back().string()));
    }
    break;
  }
  return files;
}

}  // namespace

std::string colouring_names() { return list_names(kColourings); }
std::string overlay_names() { return list_names(all_overlays()); }

std::vector<std::filesystem::path> render_pictures(const RenderOptions& options) {
  return engine::Threads(options.scene.threads).run([&] { return render_in_arena(options); });
}

}  // namespace footfall::render
