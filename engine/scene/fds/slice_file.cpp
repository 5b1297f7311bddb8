// Reads a .sf file. It is made of Fortran records, each between two copies of its length: three
// names and the bounds, and then a time and the values for each frame.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <system_error>
#include <utility>

#include "engine/scene/fds/fds_case.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::int64_t kWord = 4;
constexpr std::int64_t kNameBytes = 30;
constexpr std::int64_t kBoundsAt = 3 * (kNameBytes + 2 * kWord);
constexpr std::int64_t kFirstFrameAt = kBoundsAt + 8 * kWord;
constexpr std::int64_t kMostFrames = 10'000'000;

// It is read and never mapped, as a map would crash the program if FDS began the file anew.
class SliceFile {
 public:
  explicit SliceFile(const FdsSlice& slice)
      : slice_(slice),
        value_bytes_(kWord * slice.size(0) * slice.size(1) * slice.size(2)),
        descriptor_(::open(slice.file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor_ < 0) fail(std::generic_category().message(errno));
  }
  ~SliceFile() { ::close(descriptor_); }
  SliceFile(const SliceFile&) = delete;
  SliceFile& operator=(const SliceFile&) = delete;

  [[noreturn]] void fail(
      std::string_view problem,
      std::string_view remedy = "copy it again from where FDS ran, with its .smv file") const {
    throw InputError(fmt::format("{}: {}; {}", slice_.file.string(), problem, remedy));
  }

  [[nodiscard]] std::int64_t frame_bytes() const { return value_bytes_ + 5 * kWord; }

  void check_header() const {
    std::int32_t name_bytes = 0;
    std::array<std::int32_t, 8> bounds{};
    read(0, std::span(&name_bytes, 1));
    read(kBoundsAt, std::span<std::int32_t>(bounds));
    if (name_bytes != kNameBytes || bounds[0] != 6 * kWord) fail("it is no slice file of FDS");
    for (int axis = 0; axis < 3; ++axis) {
      if (bounds[2 * axis + 1] != slice_.low[axis] || bounds[2 * axis + 2] != slice_.high[axis]) {
        fail("its bounds are not those that the .smv file lists");
      }
    }
  }

  [[nodiscard]] float time_of(std::int64_t frame) const {
    std::array<std::int32_t, 4> words{};
    read(kFirstFrameAt + frame * frame_bytes(), std::span<std::int32_t>(words));
    const auto time = std::bit_cast<float>(words[1]);
    if (words[0] != kWord || words[2] != kWord || words[3] != value_bytes_ ||
        !std::isfinite(time)) {
      fail(fmt::format("frame {} is damaged", frame + 1));
    }
    return time;
  }

  void read_level(std::int64_t frame, int level, std::span<float> values) const {
    read(kFirstFrameAt + frame * frame_bytes() + (4 + level * std::ssize(values)) * kWord, values);
  }

 private:
  template <typename Word>
  void read(std::int64_t offset, std::span<Word> words) const {
    const ssize_t count = ::pread(descriptor_, words.data(), words.size_bytes(), offset);
    if (count < 0) fail(std::generic_category().message(errno));
    if (std::cmp_less(count, words.size_bytes())) fail("it is cut short");
  }

  const FdsSlice& slice_;
  std::int64_t value_bytes_;
  int descriptor_;
};

}  // namespace

SliceTimes read_slice_times(const FdsSlice& slice,
                            const std::shared_ptr<const std::vector<float>>& like) {
  const SliceFile file(slice);
  std::error_code error;
  const auto bytes = static_cast<std::int64_t>(file_size(slice.file, error)) - kFirstFrameAt;
  if (error) file.fail("it is no regular file");
  file.check_header();
  const std::int64_t frames = bytes / file.frame_bytes();
  if (frames == 0) file.fail("it holds no whole frame");
  if (frames > kMostFrames) file.fail(fmt::format("it has over {} frames", kMostFrames));
  const bool is_cut_short = bytes % file.frame_bytes() != 0;

  const auto is_alike = [&](std::int64_t frame) { return file.time_of(frame) == (*like)[frame]; };
  if (like && std::ssize(*like) == frames &&
      std::ranges::all_of(std::array{std::int64_t{0}, frames / 3, frames / 2, frames - 1},
                          is_alike)) {
    return {like, is_cut_short};
  }
  auto times = std::make_shared<std::vector<float>>();
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    times->push_back(file.time_of(frame));
    if (frame > 0 && times->back() < times->end()[-2]) {
      file.fail(fmt::format("frame {} is earlier than the one before it", frame + 1),
                "restart FDS with CLIP_RESTART_FILES on, or run it afresh");
    }
  }
  return {times, is_cut_short};
}

void read_slice_level(const FdsSlice& slice, int frame, int level, std::span<float> values) {
  const SliceFile file(slice);
  file.read_level(frame, level, values);
  // Far above any real value, and low enough that sums of a few stay finite. With no early end, the
  // loop takes whole vectors.
  constexpr float kLargest = 1e20F;
  int unsound = 0;
  for (const float value : values) unsound |= std::abs(value) < kLargest ? 0 : 1;
  if (unsound != 0) file.fail(fmt::format("frame {} holds something that is no number", frame + 1));
}

}  // namespace footfall::engine
