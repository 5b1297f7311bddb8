// The connected parts of a plan's floor, and which of them have a way out.
#pragma once

#include <span>

#include "importer/notes.hpp"
#include "importer/plan.hpp"
#include "importer/spatial_index.hpp"

namespace footfall::importer {

// The second needs an exit or a stair that the scene has only as a comment.
enum class WayOut { kNone, kOnceConfirmed, kAsWritten };

// Ground on one storey, within which a body can walk anywhere.
struct Part {
  std::size_t storey = 0;
  TiledArea ground;
  TiledArea core;   // where a body's centre can be
  double size = 0;  // m2
  Point inside;
  bool is_listed = true;           // a landing or a nook is not
  WayOut way_out = WayOut::kNone;  // by stairs if need be, but not by lift, as in a run
};

class Parts {
 public:
  // Rejects a plan that has none.
  explicit Parts(const Plan& plan);

  // The largest first, and numbered from 0 like this.
  [[nodiscard]] std::span<const Part> listed() const { return {parts_.data(), listed_}; }
  [[nodiscard]] const Part& operator[](std::size_t number) const { return parts_[number]; }

  // The numbers of the parts whose boxes meet this one.
  [[nodiscard]] std::vector<std::size_t> near(std::size_t storey, const Box& box) const;

  // Those in which a body can touch the area, or the zone.
  [[nodiscard]] std::vector<std::size_t> at(std::size_t storey, const Area& area) const;
  [[nodiscard]] std::vector<std::size_t> at(const Zone& zone) const;

  // Gives a way out to all the parts that lead to this exit.
  void add_exit(const Zone& exit, WayOut way_out);

 private:
  struct Approach {
    std::size_t from = 0;
    WayOut way_out = WayOut::kAsWritten;
  };
  struct StoreyParts {
    std::vector<std::size_t> numbers;
    BoxIndex boxes;
  };

  void link(const Stair& stair, WayOut way_out);

  std::vector<Part> parts_;
  std::size_t listed_ = 0;
  std::vector<StoreyParts> storeys_;
  std::vector<std::vector<Approach>> approaches_;  // to each part
};

// Warns if ground that matters is cut off, and returns a line for each of the larger parts.
std::vector<std::string> report_parts(const Plan& plan, const Parts& parts, Notes& notes);

}  // namespace footfall::importer
