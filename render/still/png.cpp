#include "render/still/png.hpp"

#include <fmt/core.h>
#include <stb_image_write.h>
#include <unistd.h>

#include <cerrno>
#include <new>
#include <string>
#include <system_error>

#include "engine/base/replacement.hpp"
#include "footfall/error.hpp"

namespace footfall::render {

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

}  // namespace footfall::render
