// The shaders and draw calls for drawings.
#include "render/picture/drawing_painter.hpp"

#include <array>

namespace footfall::render {
namespace {

// Every fragment shader gives its colour multiplied by its opacity.
constexpr const char* kShapeVertex = R"(
uniform mat4 matrix;
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 colour;
layout(location = 2) in float width;
flat out vec4 shape_colour;
flat out float shape_width;
void main() {
  gl_Position = matrix * vec4(place, 1);
  shape_colour = vec4(colour.rgb * colour.a, colour.a);
  shape_width = width;
})";

constexpr const char* kFillFragment = R"(
flat in vec4 shape_colour;
out vec4 result;
void main() { result = shape_colour; })";

// A core profile has no wide lines, so each becomes a rectangle round a capsule.
constexpr const char* kStrokeGeometry = R"(
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;
uniform vec2 half_viewport;
uniform float scale;
flat in vec4 shape_colour[];
flat in float shape_width[];
flat out vec4 colour;
flat out vec2 size;
out vec2 spot;
void main() {
  vec2 a = gl_in[0].gl_Position.xy / gl_in[0].gl_Position.w * half_viewport;
  vec2 b = gl_in[1].gl_Position.xy / gl_in[1].gl_Position.w * half_viewport;
  float width = shape_width[0] * scale;
  float reach = max(width, 1) / 2 + 0.5;
  if (any(greaterThan(max(min(a, b), -max(a, b)), half_viewport + reach))) return;
  float span = distance(a, b);
  vec2 along = span > 0.001 ? (b - a) / span : vec2(1, 0);
  for (int i = 0; i < 4; ++i) {
    vec2 corner = vec2(i < 2 ? -reach : span + reach, i % 2 == 0 ? -reach : reach);
    vec2 pixel = a + along * corner.x + vec2(-along.y, along.x) * corner.y;
    gl_Position = vec4(pixel / half_viewport, gl_in[i / 2].gl_Position.z, 1);
    colour = shape_colour[0] * min(width, 1);  // a line under a pixel wide fades instead
    size = vec2(span, reach);
    spot = corner;
    EmitVertex();
  }
})";

constexpr const char* kStrokeFragment = R"(
flat in vec4 colour;
flat in vec2 size;
in vec2 spot;
out vec4 result;
void main() {
  result = colour * clamp(size.y - distance(spot, vec2(clamp(spot.x, 0, size.x), 0)), 0, 1);
})";

constexpr const char* kRasterVertex = R"(
uniform mat4 matrix;
uniform vec2 metres;
uniform vec4 heights;  // of the corners
out vec2 spot;
void main() {
  spot = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = matrix * vec4(spot * metres, heights[gl_VertexID], 1);
})";

// A texel holds a value and 1, or two zeros. The ratio then blends only the values that exist.
constexpr const char* kRasterFragment = R"(
uniform sampler2D values;
uniform sampler2D colours;
uniform vec2 range;
uniform float opacity;
uniform float contour_interval;
in vec2 spot;
out vec4 result;
void main() {
  vec2 texel = texture(values, spot).rg;
  float value = texel.r / max(texel.g, 1e-6);
  vec4 colour = texture(colours, vec2((value - range.x) / (range.y - range.x), 0.5));
  if (contour_interval > 0) {
    float level = value / contour_interval;
    float slope = fwidth(level);
    float line = clamp(1 - abs(fract(level + 0.5) - 0.5) / max(slope, 1e-6), 0, 1);
    float is_legible = step(1e-4, slope) * (1 - smoothstep(0.15, 0.4, slope));
    colour.rgb *= 1 - 0.5 * line * is_legible;
  }
  result = vec4(colour.rgb, 1) * colour.a * opacity * smoothstep(0, 0.2, texel.g);
})";

constexpr GLuint kFillBit = 1;
constexpr GLuint kGroundBit = 2;
constexpr int kRampSize = 1024;

void read_vertices_from(const gl::Object& buffer) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  gl::set_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, x));
  gl::set_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
  gl::set_attribute(2, 1, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, width));
}

}  // namespace

DrawingPainter::Uploaded::Uploaded(const std::shared_ptr<const Drawing>& source) : drawing(source) {
  gl::upload<Vertex>(strokes, source->strokes);
  gl::upload<Vertex>(triangles, source->triangles);
  for (const Raster& raster : source->rasters) rasters.emplace_back(raster);
}

DrawingPainter::UploadedRaster::UploadedRaster(const Raster& raster) {
  std::vector<std::array<float, 2>> texels(raster.values.size());
  for (std::size_t i = 0; i < texels.size(); ++i) {
    if (std::isfinite(raster.values[i])) texels[i] = {raster.values[i], 1};
  }
  gl::bind_texture(values, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, raster.width, raster.height, 0, GL_RG, GL_FLOAT,
               texels.data());

  std::array<Colour, kRampSize> ramp{};
  for (int i = 0; i < kRampSize; ++i) {
    const float share = static_cast<float>(i + 1) / kRampSize;
    ramp[i] = raster.scale.at(std::lerp(raster.scale.low(), raster.scale.high(), share));
  }
  gl::bind_texture(colours, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kRampSize, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, ramp.data());
}

DrawingPainter::DrawingPainter()
    : fill_(kShapeVertex, kFillFragment),
      stroke_(kShapeVertex, kStrokeFragment, kStrokeGeometry),
      raster_(kRasterVertex, kRasterFragment) {}

const DrawingPainter::Uploaded& DrawingPainter::find_or_upload(
    const std::shared_ptr<const Drawing>& drawing) {
  uploaded_.remove_if([](const Uploaded& uploaded) { return uploaded.drawing.expired(); });
  for (const Uploaded& uploaded : uploaded_) {
    if (uploaded.drawing.lock() == drawing) return uploaded;
  }
  return uploaded_.emplace_back(drawing);
}

void DrawingPainter::paint_fills(const Drawing& drawing, const Uploaded& uploaded,
                                 const Camera& camera) const {
  fill_.use();
  glUniformMatrix4fv(fill_.uniform("matrix"), 1, GL_FALSE, camera.matrix(drawing.origin).data());
  glBindVertexArray(vertices_.name());
  read_vertices_from(uploaded.triangles);
  for (const Fill& fill : drawing.fills) {
    glStencilFunc(GL_ALWAYS, 0, 0);
    if (fill.kind == Fill::Kind::kFaces) {
      glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
      glDrawArrays(GL_TRIANGLES, fill.first, fill.count);
      continue;
    }
    glStencilMask(kFillBit);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilOp(GL_KEEP, GL_INVERT, GL_INVERT);
    glDrawArrays(GL_TRIANGLES, fill.first, fill.count);

    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (fill.kind == Fill::Kind::kGround) {
      // Where the fill bit is set, the ground bit takes its place.
      glStencilMask(kFillBit | kGroundBit);
      glStencilFunc(GL_NOTEQUAL, kGroundBit, kFillBit);
      glStencilOp(GL_KEEP, GL_REPLACE, GL_REPLACE);
    } else {
      glStencilFunc(GL_EQUAL, kFillBit | kGroundBit, kFillBit | kGroundBit);
      glStencilOp(GL_ZERO, GL_ZERO, GL_ZERO);
    }
    glDrawArrays(GL_TRIANGLES, fill.first + fill.count, 6);
  }
}

void DrawingPainter::paint_raster(const Raster& raster, const UploadedRaster& uploaded,
                                  const Camera& camera) const {
  raster_.use();
  glUniformMatrix4fv(raster_.uniform("matrix"), 1, GL_FALSE, camera.matrix(raster.low).data());
  const Point size = Point{1.0 * raster.width, 1.0 * raster.height} * raster.spacing;
  const auto height = [&](double x, double y) {
    return static_cast<float>(raster.relief.at(raster.low + Point{x, y}));
  };
  glUniform2f(raster_.uniform("metres"), static_cast<float>(size.x), static_cast<float>(size.y));
  glUniform4f(raster_.uniform("heights"), height(0, 0), height(size.x, 0), height(0, size.y),
              height(size.x, size.y));
  glUniform2f(raster_.uniform("range"), raster.scale.low(), raster.scale.high());
  glUniform1f(raster_.uniform("opacity"), raster.opacity);
  glUniform1f(raster_.uniform("contour_interval"), raster.contour_interval);
  glUniform1i(raster_.uniform("colours"), 1);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, uploaded.colours.name());
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, uploaded.values.name());
  glStencilFunc(GL_EQUAL, kGroundBit, kGroundBit);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void DrawingPainter::paint(const std::shared_ptr<const Drawing>& drawing, const Camera& camera,
                           float scale) {
  if (!drawing) return;
  const Uploaded& uploaded = find_or_upload(drawing);
  glEnable(GL_STENCIL_TEST);
  if (!drawing->fills.empty()) paint_fills(*drawing, uploaded, camera);
  auto textures = uploaded.rasters.begin();
  for (const Raster& raster : drawing->rasters) paint_raster(raster, *textures++, camera);
  glDisable(GL_STENCIL_TEST);
  if (drawing->strokes.empty()) return;

  stroke_.use();
  glUniformMatrix4fv(stroke_.uniform("matrix"), 1, GL_FALSE, camera.matrix(drawing->origin).data());
  glUniform2f(stroke_.uniform("half_viewport"), camera.viewport().width / 2,
              camera.viewport().height / 2);
  glUniform1f(stroke_.uniform("scale"), scale);
  glBindVertexArray(vertices_.name());
  read_vertices_from(uploaded.strokes);
  glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(drawing->strokes.size()));
}

}  // namespace footfall::render
