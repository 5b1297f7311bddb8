#include <fmt/core.h>

#include "engine/base/replacement.hpp"
#include "engine/base/threads.hpp"
#include "render/commands.hpp"
#include "render/gl/offscreen.hpp"
#include "render/picture/annotations.hpp"
#include "render/picture/picture.hpp"
#include "render/playback/observer.hpp"
#include "render/still/choices.hpp"
#include "render/still/png.hpp"

namespace footfall::render {
namespace {

// A time that a sum of steps misses by less than this is reached.
constexpr double kSlack = 1e-6;

std::filesystem::path numbered(std::filesystem::path file, std::size_t number) {
  return file.replace_filename(
      fmt::format("{}-{:05}{}", file.stem().string(), number, file.extension().string()));
}

// Brings one source to each time in turn, and takes its picture.
class Photographer {
 public:
  Photographer(const RenderOptions& options, Source& source, Interest interest)
      : options_(options), source_(source), observer_(source), interest_(std::move(interest)) {
    const auto [width, height] = options.size;
    // Text and lines grow with a large picture, as they would on a finer display.
    scale_ = std::max(
        1.0F, std::min(static_cast<float>(width) / 1600, static_cast<float>(height) / 1000));
    camera_.set_viewport({0, 0, static_cast<float>(width), static_cast<float>(height)});

    const engine::Frame first = source.frame(false);
    people_ = first.people;
    const Building building(*first.scene);
    interest_.floor = choose_floor(options, *first.scene, building);
    if (options.is_stacked) {
      camera_.set_angle(stacked_angle(building));
      fit_stack(camera_, building, Point{130, 64} * scale_);
    } else if (options.region) {
      Box box;
      box.add({(*options.region)[0], (*options.region)[1]});
      box.add({(*options.region)[2], (*options.region)[3]});
      camera_.fit(box, {});
    } else {
      camera_.fit(building.storey_of(interest_.floor).bounds, Point{90, 80} * scale_);
    }
    interest_.look_through(camera_, scale_);
    observer_.seek(source.session() != nullptr ? 0 : options.at, interest_);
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
      if (source_.time() + source_.interval() > time + kSlack) observer_.look(bare_interest(), {});
      source_.advance();
      observer_.note_advance(interest_);
    }
  }

  void take(double time, const std::filesystem::path& file) {
    const auto [width, height] = options_.size;
    const Sight& sight = observer_.look(interest_, {.glides = true});
    const auto lag = static_cast<float>(std::max(source_.time() - time, 0.0) / source_.interval());
    Picture::clear();
    picture_.paint(sight, lag, camera_, height, scale_);
    gui_.begin_frame(width, height, scale_);
    annotate(sight, lag, camera_);
    draw_caption(sight, std::min(time, source_.time()));
    Gui::end_frame();
    write_png(file, width, height, canvas_.pixels());
  }

 private:
  // Of the same plan, so that it is not drawn again for each picture.
  [[nodiscard]] Interest bare_interest() const {
    Interest bare;
    bare.floor = interest_.floor;
    bare.is_stacked = interest_.is_stacked;
    return bare;
  }

  const RenderOptions& options_;
  Source& source_;
  Observer observer_;
  Interest interest_;
  Camera camera_;
  float scale_ = 1;
  std::int64_t people_ = 0;

  gl::OffscreenContext context_;
  gl::Canvas canvas_{options_.size[0], options_.size[1]};
  Gui gui_;
  Picture picture_;
};

std::vector<std::filesystem::path> render_in_arena(const RenderOptions& options) {
  const Interest interest = choose_interest(options);
  check_options_apply(options.path, options.scene);
  SceneOptions unwarned = options.scene;
  unwarned.on_warning = {};  // the session lists them all, with those of its back end
  const std::unique_ptr<Source> source = open_source(options.path, unwarned, options.backend);
  if (source->session() == nullptr) check_fits_a_recording(interest);
  if (source->session() != nullptr && options.scene.on_warning) {
    for (const std::string& warning : source->session()->warnings()) {
      options.scene.on_warning(warning);
    }
  }
  Photographer photographer(options, *source, interest);
  prepare_to_write(options.until ? numbered(options.out, 0) : options.out);

  std::vector<std::filesystem::path> files;
  while (true) {
    const double time = options.at + static_cast<double>(files.size()) / options.fps;
    if (time > options.until.value_or(options.at) + kSlack || !photographer.reach(time)) break;
    files.push_back(options.until ? numbered(options.out, files.size()) : options.out);
    engine::require_no_input(files.back(), source->files());
    photographer.take(time, files.back());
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

std::vector<std::filesystem::path> render_pictures(const RenderOptions& options) {
  return engine::Threads(options.scene.threads).run([&] { return render_in_arena(options); });
}

}  // namespace footfall::render
