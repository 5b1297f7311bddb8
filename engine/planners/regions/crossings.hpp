// The lengths of the ways within one region, and their statistics.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "engine/planners/regions/division.hpp"

namespace footfall::engine::regions {

inline constexpr float kNoWay = std::numeric_limits<float>::infinity();

// Of a length (m) that depends on where along some gateways they are passed.
struct Statistics {
  float mean = 0;
  float variance = 0;  // m^2
  float least = 0;
  float most = 0;

  static Statistics exactly(double length) {
    const auto value = static_cast<float>(length);
    return {value, 0, value, value};
  }
  [[nodiscard]] double deviation() const { return std::sqrt(variance); }

  // The sum of two independent lengths.
  friend Statistics operator+(const Statistics& a, const Statistics& b) {
    return {a.mean + b.mean, a.variance + b.variance, a.least + b.least, a.most + b.most};
  }
};

// Gathers samples, or the statistics of several sets of them.
class Tally {
 public:
  void add(double length) { add(Statistics::exactly(length), 1); }
  // A case so rare that it counts only for the extremes.
  void add_extreme(double length) { add(Statistics::exactly(length), 0); }

  void add(const Statistics& part, double weight) {
    weight_ += weight;
    sum_ += weight * part.mean;
    squares_ += weight * (double{part.mean} * part.mean + part.variance);
    least_ = std::min(least_, part.least);
    most_ = std::max(most_, part.most);
  }

  [[nodiscard]] Statistics result() const {
    const double mean = sum_ / weight_;
    return {static_cast<float>(mean),
            static_cast<float>(std::max(squares_ / weight_ - mean * mean, 0.0)), least_, most_};
  }

 private:
  double weight_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  float least_ = kNoWay;
  float most_ = 0;
};

// Where a body's centre goes round a corner.
Point bend_at(const Division& division, int corner);

// A place, with the corners of its leaf that are visible from it.
class Viewpoint {
 public:
  struct VisibleCorner {
    std::int32_t rank;  // among the leaf's corners
    float distance;     // m
  };

  Viewpoint(const Division& division, Place place);

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] int leaf() const { return division_->leaf_of[place_.triangle]; }
  [[nodiscard]] const std::vector<VisibleCorner>& corners() const { return corners_; }
  [[nodiscard]] bool sees(Point point) const {
    return division_->mesh.walk(place_.point, place_.triangle, point, 0) != kNone;
  }

 private:
  const Division* division_;
  Place place_;
  std::vector<VisibleCorner> corners_;
};

// The edges on the shortest way between two places of one leaf.
mesh::Channel channel_within(const Division& division, Place from, Place to);

// The length of that way for a body of the division's radius.
double length_within(const Division& division, Place from, Place to);

// The shortest ways within one region to each of its gateways, in rows by where they start.
struct Crossings {
  std::vector<Statistics> from_gateways;  // each one's to itself included
  std::vector<Statistics> from_corners;   // only in a leaf
};

// By Monte Carlo sampling of points on a leaf's gateways. The same leaf gives the same figures.
Crossings sample_crossings(const Division& division, int leaf);

// The way from a place to one of its leaf's gateways, which is given by its rank.
Statistics approach(const Division& division, const Crossings& crossings, const Viewpoint& from,
                    int rank);

}  // namespace footfall::engine::regions
