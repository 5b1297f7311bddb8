// Uploads people, and makes the draw calls for each level of detail.
#include "render/picture/people_painter.hpp"

#include <array>
#include <string>

#include "render/picture/people_shaders.hpp"

namespace footfall::render {
namespace {

using engine::Instance;

// Across, in pixels. Below this no heading could be seen, and a software renderer draws a point
// sooner than an instance.
constexpr double kSmallestBody = 7;

// In metres. Smaller cells of the density image would mostly hold nobody.
constexpr double kSmallestCell = 0.8;

// In the stacked view people stand upright from this scale on, and are points below it.
constexpr double kFewestPixelsPerMetreForBillboards = 2.5;
constexpr double kMetresBeforeTheirFloor = 1.2;

constexpr int kColourCount = 32;  // as in the shader

std::string person_shader(const char* rest) { return std::string(shaders::kPerson) + rest; }

void set_colouring(const gl::Program& program, const Bodies& bodies, float opacity) {
  const Colouring colouring = bodies.colouring;
  const ColourScale scale = scale_of(colouring, *bodies.frame);
  const bool has_scale = !scale.stops.empty();
  std::array<std::array<float, 4>, kColourCount> colours{};
  for (std::size_t i = 0; i < colours.size(); ++i) {
    if (has_scale) {
      colours[i] = channels(scale.at(scale.high() * static_cast<float>(i) / (kColourCount - 1)));
    } else {
      colours[i] =
          channels(i < palette::kCategories.size() ? palette::category(i) : palette::kNobody);
    }
  }
  for (std::array<float, 4>& colour : colours) colour[3] = opacity;
  glUniform4fv(program.uniform("colours"), kColourCount, colours[0].data());
  glUniform1i(program.uniform("categories"), has_scale ? 0 : palette::kCategories.size());
  const float weight = has_scale ? 1 / scale.high() : 1;
  glUniform3f(program.uniform("value_weights"), colouring == Colouring::kSpeed ? weight : 0,
              colours_by_extra(colouring) ? weight : 0,
              colouring == Colouring::kCrowd ? weight : 0);
}

// Reads a vertex attribute from the buffer that holds the items, or gives zeros if there are none.
template <typename Item>
void set_floats_or_zeros(GLuint index, const gl::Object& buffer, const std::vector<Item>& items) {
  if (items.empty()) {
    glDisableVertexAttribArray(index);
    return glVertexAttrib3f(index, 0, 0, 0);
  }
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  gl::set_attribute(index, sizeof(Item) / sizeof(float), GL_FLOAT, sizeof(Item), 0);
}

}  // namespace

Detail detail_at(const Camera& camera) {
  const double across = 2 * kernels::kReferenceRadius * camera.pixels_per_metre();
  if (across < 1) return Detail::kImage;
  return across < kSmallestBody ? Detail::kDots : Detail::kBodies;
}

PeoplePainter::PeoplePainter()
    : body_(person_shader(shaders::kBodyVertex), shaders::kBodyFragment),
      billboard_(person_shader(shaders::kBillboardVertex), shaders::kBillboardFragment),
      dot_(person_shader(shaders::kDotVertex), shaders::kDotFragment),
      splat_(person_shader(shaders::kSplatVertex), shaders::kSplatFragment),
      image_(shaders::kImageVertex, shaders::kImageFragment) {}

void PeoplePainter::upload_all(const std::shared_ptr<const Bodies>& bodies) {
  if (uploaded_.lock() == bodies) return;
  uploaded_ = bodies;
  const engine::Frame& frame = *bodies->frame;
  count_ = static_cast<GLsizei>(frame.instance_count);
  gl::upload<InstanceExtra>(extras_, bodies->extras);
  gl::upload<Height>(heights_, bodies->heights);
  if (!frame.device_instances) {
    copier_.let_go();
    return gl::upload<Instance>(instances_, bodies->instances());
  }

  const std::size_t bytes = frame.instance_count * sizeof(Instance);
  if (bytes > 0 && !copier_.copy(frame.device_instances.get(), bytes)) {
    takes_device_instances_ = false;
    count_ = 0;
  }
}

void PeoplePainter::upload_visible(const Bodies& bodies, const Camera& camera) {
  const engine::Frame& frame = *bodies.frame;
  const Box view = camera.visible().grown(3 * engine::kLargestRadius);
  const Point origin = frame.origins[bodies.floor];
  const Box box = {view.low - origin, view.high - origin};
  std::vector<Instance> instances;
  std::vector<InstanceExtra> extras;
  const std::vector<Instance>& all = bodies.instances();
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Instance& instance = all[i];
    if (instance.radius == 0 || !holds(box, {instance.x, instance.y})) continue;
    instances.push_back(instance);
    if (!bodies.extras.empty()) extras.push_back(bodies.extras[i]);
  }
  copier_.let_go();
  gl::upload<Instance>(instances_, instances);
  gl::upload<InstanceExtra>(extras_, extras);
  count_ = static_cast<GLsizei>(instances.size());
  uploaded_.reset();
}

void PeoplePainter::prepare(const gl::Program& program, const Bodies& bodies, float lag,
                            const Camera& camera, float opacity, GLuint divisor) const {
  program.use();
  const Matrix matrix = camera.matrix(bodies.frame->origins[bodies.floor]);
  glUniformMatrix4fv(program.uniform("matrix"), 1, GL_FALSE, matrix.data());
  glUniform1f(program.uniform("pixels_per_metre"), static_cast<float>(camera.pixels_per_metre()));
  glUniform1f(program.uniform("lag"), lag);
  glUniform1f(program.uniform("nearer"), kMetresBeforeTheirFloor / kDeepestView);
  glUniform1f(program.uniform("shown_floor"), static_cast<float>(bodies.floor));
  set_colouring(program, bodies, opacity);

  glBindVertexArray(vertices_.name());
  glBindBuffer(GL_ARRAY_BUFFER, instances_.name());
  gl::set_attribute(0, 4, GL_FLOAT, sizeof(Instance), offsetof(Instance, x));
  gl::set_attribute(1, 2, GL_FLOAT, sizeof(Instance), offsetof(Instance, radius));
  gl::set_attribute(2, 2, GL_UNSIGNED_SHORT, sizeof(Instance), offsetof(Instance, crowd));
  set_floats_or_zeros(3, extras_, bodies.extras);
  set_floats_or_zeros(4, heights_, bodies.heights);
  for (GLuint attribute = 0; attribute < 5; ++attribute) glVertexAttribDivisor(attribute, divisor);
}

void PeoplePainter::paint_stacked(const Bodies& bodies, float lag, const Camera& camera) const {
  if (camera.pixels_per_metre() < kFewestPixelsPerMetreForBillboards) {
    prepare(dot_, bodies, lag, camera, 1, 0);
    return glDrawArrays(GL_POINTS, 0, count_);
  }
  prepare(billboard_, bodies, lag, camera, 1, 1);
  glUniform2f(billboard_.uniform("half_viewport"), camera.viewport().width / 2,
              camera.viewport().height / 2);
  glUniform1f(billboard_.uniform("uprightness"), static_cast<float>(std::cos(camera.angle().tilt)));
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_);
}

void PeoplePainter::paint_image(const Bodies& bodies, float lag, const Camera& camera,
                                float opacity) {
  const double cell = std::max(1.5, kSmallestCell * camera.pixels_per_metre());
  const int width = std::max(1, static_cast<int>(camera.viewport().width / cell));
  const int height = std::max(1, static_cast<int>(camera.viewport().height / cell));
  GLint target = 0;
  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &target);
  glGetIntegerv(GL_VIEWPORT, viewport.data());

  gl::bind_texture(splat_texture_, GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, splat_target_.name());
  if (splat_size_ != std::pair(width, height)) {
    splat_size_ = {width, height};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           splat_texture_.name(), 0);
  }
  glViewport(0, 0, width, height);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glBlendFunc(GL_ONE, GL_ONE);
  prepare(splat_, bodies, lag, camera, 1, 0);
  glDrawArrays(GL_POINTS, 0, count_);

  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  image_.use();
  glUniform1f(image_.uniform("opacity"), opacity);
  glUniform1f(image_.uniform("cell_area"),
              static_cast<float>(std::pow(cell / camera.pixels_per_metre(), 2)));
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void PeoplePainter::paint(const std::shared_ptr<const Bodies>& bodies, float lag,
                          const Camera& camera, float opacity) {
  const Detail detail = detail_at(camera);
  if (detail == Detail::kBodies && !bodies->is_stacked && !bodies->frame->device_instances) {
    upload_visible(*bodies, camera);
  } else {
    upload_all(bodies);
  }
  if (count_ == 0) return;

  glEnable(GL_PROGRAM_POINT_SIZE);
  if (bodies->is_stacked) {
    paint_stacked(*bodies, lag, camera);
  } else if (detail == Detail::kImage) {
    paint_image(*bodies, lag, camera, opacity);
  } else if (detail == Detail::kDots) {
    prepare(dot_, *bodies, lag, camera, opacity, 0);
    glDrawArrays(GL_POINTS, 0, count_);
  } else {
    prepare(body_, *bodies, lag, camera, opacity, 1);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_);
  }
}

}  // namespace footfall::render
