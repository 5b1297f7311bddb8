// A PNG file, read back.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "render/drawing/palette.hpp"

namespace footfall::test {

class Image {
 public:
  explicit Image(const std::filesystem::path& file);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] render::Colour at(engine::Point pixel) const;

  // The pixels between two corners that are close to the colour.
  [[nodiscard]] std::vector<engine::Point> find(render::Colour colour, engine::Point low,
                                                engine::Point high) const;

  friend bool operator==(const Image&, const Image&) = default;

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<render::Colour> pixels_;
};

}  // namespace footfall::test
