#include "importer/canvas.hpp"

#include <png.h>
#include <stb_easy_font.h>

#include <map>
#include <stdexcept>

namespace footfall::importer {
namespace {

constexpr int kScansPerRow = 4;
constexpr int kFontScale = 2;

std::string printable(std::string_view words) {
  std::string plain;
  for (const char letter : words) {
    if ((static_cast<unsigned char>(letter) & 0xC0U) == 0x80) continue;  // the rest of a character
    plain += letter >= ' ' && letter <= '~' ? letter : '?';
  }
  return plain;
}

}  // namespace

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), pixels_(std::size_t{3} * width * height, 255) {}

void Canvas::blend(int x, int y, Colour colour, double opacity) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_ || opacity <= 0) return;
  for (unsigned channel = 0; channel < 3; ++channel) {
    std::uint8_t& value = pixels_[(static_cast<std::size_t>(y) * width_ + x) * 3 + channel];
    const double wanted = (colour >> (16 - 8 * channel)) & 0xFFU;
    value =
        static_cast<std::uint8_t>(std::lround(value + (wanted - value) * std::min(opacity, 1.0)));
  }
}

void Canvas::fill(const Area& area, Colour colour, double opacity) {
  std::map<int, std::array<std::vector<double>, kScansPerRow>> crossings;
  for_each_edge(area, [&](const Segment& edge) {
    const auto scan_at = [&](double y) {
      return static_cast<int>(std::ceil(std::clamp<double>(y, 0, height_) * kScansPerRow - 0.5));
    };
    const int end = scan_at(std::max(edge.a.y, edge.b.y));
    for (int scan = scan_at(std::min(edge.a.y, edge.b.y)); scan < end; ++scan) {
      const double share = ((scan + 0.5) / kScansPerRow - edge.a.y) / (edge.b.y - edge.a.y);
      crossings[scan / kScansPerRow][scan % kScansPerRow].push_back(
          std::clamp<double>(edge.a.x + share * (edge.b.x - edge.a.x), 0, width_));
    }
  });
  for (auto& [row, scans] : crossings) {
    std::map<int, double> changes;  // of the cover, from each pixel on
    for (std::vector<double>& scan : scans) {
      std::ranges::sort(scan);
      for (std::size_t i = 0; i < scan.size(); ++i) {
        const double change = (i % 2 == 0 ? 1.0 : -1.0) / kScansPerRow;
        const int x = static_cast<int>(scan[i]);
        changes[x] += change * (x + 1 - scan[i]);
        changes[x + 1] += change * (scan[i] - x);
      }
    }
    double cover = 0;
    int x = 0;
    for (const auto& [next, change] : changes) {
      for (; cover > 0.002 && x < next; ++x) blend(x, row, colour, cover * opacity);
      x = next;
      cover += change;
    }
  }
}

void Canvas::line(Point from, Point to, Colour colour, double width) {
  if (length(to - from) < 1e-6) return;
  const Point half = Point{from.y - to.y, to.x - from.x} * (width / 2 / length(to - from));
  fill({{{from - half, to - half, to + half, from + half}}}, colour);
}

double Canvas::text_width(std::string_view words) {
  return kFontScale * stb_easy_font_width(printable(words).data());
}

void Canvas::text(Point at, std::string_view words, Colour colour, double align) {
  struct Corner {
    float x, y, z;
    std::uint32_t colour;
  };
  std::vector<std::array<Corner, 4>> quads(16 * words.size());
  quads.resize(stb_easy_font_print(0, 0, printable(words).data(), nullptr, quads.data(),
                                   static_cast<int>(quads.size() * sizeof(quads[0]))));
  const Point corner{std::round(at.x - align * text_width(words)),
                     std::round(at.y - 4 * kFontScale)};
  for (const auto& quad : quads) {
    fill(rectangle({corner + Point{quad[0].x, quad[0].y} * kFontScale,
                    corner + Point{quad[2].x, quad[2].y} * kFontScale}),
         colour);
  }
}

std::string Canvas::png() const {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width_;
  image.height = height_;
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot encode the preview: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace footfall::importer
