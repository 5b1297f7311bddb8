// Makes and frees OpenGL objects, and compiles shaders.
#include "render/gl/objects.hpp"

#include <malloc.h>

#include <array>
#include <stdexcept>
#include <string>

namespace footfall::render::gl {
namespace {

void attach_shader(GLuint program, GLenum stage, std::string_view source) {
  const std::string text = "#version 330 core\n" + std::string(source);
  const char* start = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  GLint is_compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // it lasts as long as the program
  if (is_compiled == 0) {
    throw std::runtime_error(std::string("the OpenGL driver refused a shader: ") + log.data());
  }
}

// A software renderer frees tens of megabytes after each frame. If glibc gave them back to the
// system each time, the page faults would halve the frame rate.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

}  // namespace

Object::Object(Kind kind) : kind_(kind) {
  if (kind == Kind::kBuffer) glGenBuffers(1, &name_);
  if (kind == Kind::kVertexArray) glGenVertexArrays(1, &name_);
  if (kind == Kind::kTexture) glGenTextures(1, &name_);
  if (kind == Kind::kFramebuffer) glGenFramebuffers(1, &name_);
  if (kind == Kind::kRenderbuffer) glGenRenderbuffers(1, &name_);
}

Object::~Object() {
  if (kind_ == Kind::kBuffer) glDeleteBuffers(1, &name_);
  if (kind_ == Kind::kVertexArray) glDeleteVertexArrays(1, &name_);
  if (kind_ == Kind::kTexture) glDeleteTextures(1, &name_);
  if (kind_ == Kind::kFramebuffer) glDeleteFramebuffers(1, &name_);
  if (kind_ == Kind::kRenderbuffer) glDeleteRenderbuffers(1, &name_);
}

Program::Program(std::string_view vertex, std::string_view fragment, std::string_view geometry)
    : name_(glCreateProgram()) {
  attach_shader(name_, GL_VERTEX_SHADER, vertex);
  attach_shader(name_, GL_FRAGMENT_SHADER, fragment);
  if (!geometry.empty()) attach_shader(name_, GL_GEOMETRY_SHADER, geometry);
  glLinkProgram(name_);
  GLint is_linked = 0;
  glGetProgramiv(name_, GL_LINK_STATUS, &is_linked);
  if (is_linked == 0) {
    std::array<char, 2048> log{};
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("the OpenGL driver refused a program: ") + log.data());
  }
}

Program::~Program() { glDeleteProgram(name_); }

void set_attribute(GLuint index, int components, GLenum type, std::size_t stride,
                   std::size_t offset) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, components, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE,
                        static_cast<GLsizei>(stride), reinterpret_cast<const void*>(offset));
}

void bind_texture(const Object& texture, GLint filter) {
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void start_drawing(GLADloadfunc find) {
  keep_freed_memory();
  if (gladLoadGL(find) < GLAD_MAKE_VERSION(3, 3)) {
    throw std::runtime_error(
        "the driver lacks OpenGL 3.3. Try again with LIBGL_ALWAYS_SOFTWARE=1.");
  }
}

}  // namespace footfall::render::gl
