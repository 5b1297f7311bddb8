// Loads a PNG file, and finds pixels by colour.
#include "tests/render/image.hpp"

#include <stb_image.h>

#include <cstring>
#include <stdexcept>

namespace footfall::test {

Image::Image(const std::filesystem::path& file) {
  stbi_uc* bytes = stbi_load(file.c_str(), &width_, &height_, nullptr, 4);
  if (bytes == nullptr) throw std::runtime_error("cannot read " + file.string());
  pixels_.resize(static_cast<std::size_t>(width_) * height_);
  std::memcpy(pixels_.data(), bytes, pixels_.size() * sizeof(render::Colour));
  stbi_image_free(bytes);
}

render::Colour Image::at(engine::Point pixel) const {
  return pixels_.at(static_cast<int>(pixel.y) * width_ + static_cast<int>(pixel.x));
}

std::vector<engine::Point> Image::find(render::Colour colour, engine::Point low,
                                       engine::Point high) const {
  const auto is_close = [wanted = render::channels(colour)](render::Colour other) {
    const std::array<float, 4> found = render::channels(other);
    return std::hypot(found[0] - wanted[0], found[1] - wanted[1], found[2] - wanted[2]) < 0.05F;
  };
  std::vector<engine::Point> centres;
  for (int y = static_cast<int>(low.y); y < high.y; ++y) {
    for (int x = static_cast<int>(low.x); x < high.x; ++x) {
      const engine::Point centre = {x + 0.5, y + 0.5};
      if (is_close(at(centre))) centres.push_back(centre);
    }
  }
  return centres;
}

}  // namespace footfall::test
