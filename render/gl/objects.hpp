// Owners of OpenGL objects. Each needs the context to be current from its start to its end.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <span>
#include <string_view>

namespace footfall::render::gl {

enum class Kind { kBuffer, kVertexArray, kTexture, kFramebuffer, kRenderbuffer };

class Object {
 public:
  explicit Object(Kind kind);
  ~Object();
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  Kind kind_;
  GLuint name_ = 0;
};

class Program {
 public:
  // The sources have no #version line. Throws std::runtime_error with the driver's log.
  Program(std::string_view vertex, std::string_view fragment, std::string_view geometry = {});
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { glUseProgram(name_); }
  [[nodiscard]] GLint uniform(const char* name) const { return glGetUniformLocation(name_, name); }

 private:
  GLuint name_;
};

// Leaves the buffer bound as the array buffer.
template <typename Item>
void upload(const Object& buffer, std::span<const Item> items) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size_bytes()), items.data(),
               GL_STREAM_DRAW);
}

// Reads an attribute from the bound array buffer. Bytes become 0 to 1; shorts keep their value.
void set_attribute(GLuint index, int components, GLenum type, std::size_t stride,
                   std::size_t offset);

// Binds a texture to the active unit, clamped at its edges.
void bind_texture(const Object& texture, GLint filter);

// Must follow the making of a context. Throws std::runtime_error if it lacks OpenGL 3.3.
void start_drawing(GLADloadfunc find);

}  // namespace footfall::render::gl
