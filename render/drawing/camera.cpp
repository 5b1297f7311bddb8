// Projects between the plan, the pixels and clip space.
#include "render/drawing/camera.hpp"

namespace footfall::render {
namespace {

// From the largest plan in a small window to a body that fills a large one.
constexpr double kFewestPixelsPerMetre = 0.002;
constexpr double kMostPixelsPerMetre = 2000;

// Any flatter, and floors would be mere lines.
constexpr double kFlattestTilt = 3 * kDegree;

}  // namespace

void Camera::set_angle(const Angle& angle) {
  angle_ = angle;
  angle_.tilt = std::clamp(angle.tilt, kFlattestTilt, Angle().tilt);
  right_ = {std::cos(angle_.turn), std::sin(angle_.turn)};
  sine_ = std::sin(angle_.tilt);
  cosine_ = std::sqrt(1 - sine_ * sine_);  // exactly zero for a plan
}

Point Camera::project(const Point3& point) const {
  const Point offset = point.place - centre_.place;
  const double rise = (point.height - centre_.height) * angle_.spread;
  return {dot(right_, offset), cross(right_, offset) * sine_ + rise * cosine_};
}

void Camera::move_centre(Point by) {
  centre_.place = centre_.place + right_ * by.x + Point{-right_.y, right_.x} * (by.y * sine_);
  centre_.height += by.y * cosine_ / angle_.spread;
}

void Camera::fit(const Box& box, Point margin) {
  fit(std::array{Point3{box.low}, Point3{box.high}}, margin);
}

void Camera::fit(std::span<const Point3> points, Point margin) {
  // An orbit goes round the centre, so that must lie among them in depth too.
  const auto count = static_cast<double>(points.size());
  centre_ = {};
  for (const Point3& point : points) {
    centre_ = {centre_.place + point.place * (1 / count), centre_.height + point.height / count};
  }
  Box box;
  for (const Point3& point : points) box.add(project(point));
  move_centre((box.low + box.high) * 0.5);

  const Point size = box.high - box.low;
  const auto room = [](double side, double edge) { return std::max(side - 2 * edge, side / 2); };
  pixels_per_metre_ = std::clamp(
      std::min(room(viewport_.width, margin.x) / size.x, room(viewport_.height, margin.y) / size.y),
      kFewestPixelsPerMetre, kMostPixelsPerMetre);
}

void Camera::pan(Point pixels) {
  move_centre(Point{-pixels.x, pixels.y} * (1 / pixels_per_metre_));
}

void Camera::zoom(double factor, Point pixel) {
  const double before = pixels_per_metre_;
  pixels_per_metre_ = std::clamp(before * factor, kFewestPixelsPerMetre, kMostPixelsPerMetre);
  pan((pixel - middle_pixel()) * (1 - pixels_per_metre_ / before));
}

Point Camera::middle_pixel() const {
  return {viewport_.left + viewport_.width / 2.0, viewport_.top + viewport_.height / 2.0};
}

Point Camera::to_pixel(Point place, double height) const {
  const Point offset = project({place, height}) * pixels_per_metre_;
  return middle_pixel() + Point{offset.x, -offset.y};
}

Point Camera::to_place(Point pixel) const {
  const Point offset = (pixel - middle_pixel()) * (1 / pixels_per_metre_);
  return centre_.place + Point{offset.x, -offset.y};
}

Box Camera::visible() const {
  const Point half = Point{viewport_.width, viewport_.height} * (0.5 / pixels_per_metre_);
  return {centre_.place - half, centre_.place + half};
}

Matrix Camera::matrix(Point origin) const {
  const double across = 2 * pixels_per_metre_ / viewport_.width;
  const double up = 2 * pixels_per_metre_ / viewport_.height;
  const Point start = project({origin, 0});
  const double start_depth =
      cross(right_, origin - centre_.place) * cosine_ + centre_.height * angle_.spread * sine_;
  const std::array<std::array<double, 3>, 4> columns = {
      {{right_.x, -right_.y * sine_, -right_.y * cosine_},
       {right_.y, right_.x * sine_, right_.x * cosine_},
       {0, angle_.spread * cosine_, -angle_.spread * sine_},
       {start.x, start.y, start_depth}}};
  Matrix matrix{};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    matrix[4 * i] = static_cast<float>(columns[i][0] * across);
    matrix[4 * i + 1] = static_cast<float>(columns[i][1] * up);
    matrix[4 * i + 2] = static_cast<float>(columns[i][2] / kDeepestView);
  }
  matrix[15] = 1;
  return matrix;
}

double round_step(double limit) {
  const double power = std::pow(10.0, std::floor(std::log10(limit)));
  if (limit >= 5 * power) return 5 * power;
  return limit >= 2 * power ? 2 * power : power;
}

}  // namespace footfall::render
