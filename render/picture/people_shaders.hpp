// The shaders for people. Every fragment shader gives its colour multiplied by its opacity.
#pragma once

namespace footfall::render::shaders {

// The start of each vertex shader that draws people.
inline constexpr const char* kPerson = R"(
uniform mat4 matrix;
uniform float pixels_per_metre;
uniform float lag;
uniform float nearer;  // in depth, so that their own floor does not cover them
uniform float shown_floor;
uniform vec3 value_weights;  // of the speed, the extra and the crowd
uniform int categories;      // zero for a scale
uniform vec4 colours[32];    // of the scale, or of the categories and then of none
layout(location = 0) in vec4 place_and_heading;
layout(location = 1) in vec2 radius_and_speed;
layout(location = 2) in vec2 crowd_and_floor;
layout(location = 3) in vec3 extra;
layout(location = 4) in vec2 height;

vec4 project(vec2 offset) {
  if (radius_and_speed.x == 0 || crowd_and_floor.y != shown_floor) return vec4(2, 2, 2, 1);
  vec2 place = place_and_heading.xy + lag * extra.xy + offset;
  return matrix * vec4(place, height.x + lag * height.y, 1) - vec4(0, 0, nearer, 0);
}

vec4 person_colour() {
  float value = dot(value_weights, vec3(radius_and_speed.y, extra.z, crowd_and_floor.x));
  int index = int(clamp(value, 0, 1) * 31 + 0.5);
  if (categories > 0) index = value < 0 ? categories : int(value) % categories;
  vec4 colour = colours[index];
  return vec4(colour.rgb * colour.a, colour.a);
}
)";

inline constexpr const char* kBodyVertex = R"(
flat out vec4 colour;
flat out float radius;
out vec2 spot;  // in radii, with x ahead
void main() {
  radius = radius_and_speed.x * pixels_per_metre;
  spot = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1) * (1 + 0.5 / max(radius, 0.01));
  vec2 ahead = place_and_heading.zw == vec2(0) ? vec2(1, 0) : place_and_heading.zw;
  gl_Position = project((ahead * spot.x + vec2(-ahead.y, ahead.x) * spot.y) * radius_and_speed.x);
  colour = person_colour();
})";

inline constexpr const char* kBodyFragment = R"(
flat in vec4 colour;
flat in float radius;
in vec2 spot;
out vec4 result;
void main() {
  float inside = (1 - length(spot)) * radius;
  float rim = clamp(1.5 - inside, 0, 1) * smoothstep(3, 8, radius);
  float front = (0.62 - spot.x - 2.1 * abs(spot.y)) * 0.43;
  float back = (spot.x + 0.14 + 0.55 * abs(spot.y)) * 0.88;
  float arrow = clamp(min(front, back) * radius + 0.5, 0, 1) * smoothstep(3, 6, radius);
  result = vec4(colour.rgb * (1 - 0.45 * rim) * (1 - 0.6 * arrow), colour.a) *
           clamp(inside + 0.5, 0, 1);
})";

// In the stacked view: a trunk and a head, which face the camera.
inline constexpr const char* kBillboardVertex = R"(
uniform vec2 half_viewport;
uniform float uprightness;  // the share of a height that shows
flat out vec4 colour;
flat out vec2 size;  // the radius, and the height of the head's centre
out vec2 spot;       // in pixels from the feet
void main() {
  float radius = max(radius_and_speed.x * pixels_per_metre * 1.15, 1.2);
  size = vec2(radius, max(1.55 * pixels_per_metre * uprightness, 0.01));
  float reach = radius + 0.5;
  spot = vec2((gl_VertexID & 1) == 0 ? -reach : reach, gl_VertexID < 2 ? -reach : size.y + reach);
  gl_Position = project(vec2(0));
  gl_Position.xy += spot / half_viewport;
  colour = person_colour();
})";

inline constexpr const char* kBillboardFragment = R"(
uniform float pixels_per_metre;
flat in vec4 colour;
flat in vec2 size;
in vec2 spot;
out vec4 result;
void main() {
  float head_radius = max(0.15 * pixels_per_metre, 1);
  float shoulders = max(size.y - 0.8 * head_radius - size.x, 0);
  float hips = min(0.6 * size.x, shoulders);
  float trunk = size.x - distance(spot, vec2(0, clamp(spot.y, hips, shoulders)));
  float head = head_radius - distance(spot, vec2(0, size.y));
  float cover = clamp(max(trunk, head) + 0.5, 0, 1);
  if (cover < 0.25) discard;  // or it would hide those behind
  float rim = clamp(1.5 - (head > 0 ? head : trunk), 0, 1) * smoothstep(1.5, 5, size.x);
  float light = head > 0 ? 1 : 0.88 - 0.12 * spot.x / size.x;
  result = vec4(colour.rgb * light * (1 - 0.45 * rim), colour.a) * cover;
})";

inline constexpr const char* kDotVertex = R"(
flat out vec4 colour;
flat out vec2 sizes;
void main() {
  float radius = max(radius_and_speed.x * pixels_per_metre, 0.7);
  gl_Position = project(vec2(0));
  gl_PointSize = ceil(2 * radius + 0.5);
  sizes = vec2(gl_PointSize, radius + 0.5);
  colour = person_colour();
})";

inline constexpr const char* kDotFragment = R"(
flat in vec4 colour;
flat in vec2 sizes;
out vec4 result;
void main() { result = colour * clamp(sizes.y - length(gl_PointCoord - 0.5) * sizes.x, 0, 1); })";

// Each person adds their colour and a count to one cell of the density image.
inline constexpr const char* kSplatVertex = R"(
flat out vec4 colour;
void main() {
  gl_Position = project(vec2(0));
  gl_PointSize = 1;
  colour = person_colour();
})";

inline constexpr const char* kSplatFragment = R"(
flat in vec4 colour;
out vec4 result;
void main() { result = colour; })";

inline constexpr const char* kImageVertex = R"(
out vec2 spot;
void main() {
  spot = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(spot * 2 - 1, 0, 1);
})";

// The mean colour, stronger with the density. A lone walker stays visible.
inline constexpr const char* kImageFragment = R"(
uniform sampler2D sums;
uniform float cell_area;
uniform float opacity;
in vec2 spot;
out vec4 result;
void main() {
  vec4 sum = texture(sums, spot);
  float strength = min(sum.a * 1.5, 1) * mix(0.6, 1, min(sum.a / cell_area / 2, 1));
  result = sum / max(sum.a, 1e-6) * strength * opacity;
})";

}  // namespace footfall::render::shaders
