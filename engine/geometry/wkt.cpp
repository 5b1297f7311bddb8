// The parser and the writer of well-known text.
#include "engine/geometry/wkt.hpp"

#include <fmt/format.h>

#include <charconv>
#include <iterator>

#include "engine/geometry/repair.hpp"

namespace footfall::engine {
namespace {

constexpr int kDeepestNesting = 32;
constexpr std::string_view kPolygonExample = "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))";
constexpr std::string_view kLineExample = "LINESTRING (0 0, 4 0)";

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool ends_token(char c) { return is_space(c) || c == ',' || c == '(' || c == ')'; }

// GEOS's reader is not used: it cannot say where a fault is, accepts NaN, ignores trailing text and
// recurses without limit.
class Parser {
 public:
  Parser(std::string_view text, double scale, std::string_view example)
      : text_(text), scale_(scale), example_(example) {}

  std::vector<Area> areas() {
    std::vector<Area> parts;
    do {
      tagged_area(1, parts);
      if (!accept(',')) accept(';');
    } while (!at_end());
    return parts;
  }

  Polyline polyline() {
    const std::size_t start = position();
    const std::string type = tag();
    if (type != "LINESTRING" && type != "MULTILINESTRING") fail_expecting("a LINESTRING", start);
    const bool wrapped = type == "MULTILINESTRING";
    if (wrapped) expect('(', "'('");
    Polyline line = points();
    if (wrapped) expect(')', "')', as only one line can be given");
    if (!at_end()) fail_expecting("nothing after the line", position());
    if (line.size() < 2) fail("the line has no length; give two different points", start);
    return line;
  }

  Point lone_point() {
    const std::size_t start = position();
    if (tag() != "POINT") fail_expecting("a POINT", start);
    const Polyline given = points();
    if (given.size() != 1) fail("a POINT is one pair of coordinates; give just one", start);
    if (!at_end()) fail_expecting("nothing after the point", position());
    return given.front();
  }

 private:
  void tagged_area(int depth, std::vector<Area>& parts) {
    const std::size_t start = position();
    if (depth > kDeepestNesting) {
      fail(fmt::format("collections are nested past the limit of {} deep; list the polygons in one",
                       kDeepestNesting),
           start);
    }
    const std::string type = tag();
    if (type == "POLYGON") {
      polygon(parts);
      return;
    }
    if (type != "MULTIPOLYGON" && type != "GEOMETRYCOLLECTION") {
      fail_expecting("a POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION", start);
    }
    if (accept_word("EMPTY")) return;
    expect('(', "'('");
    do {
      if (type == "MULTIPOLYGON") {
        polygon(parts);
      } else {
        tagged_area(depth + 1, parts);
      }
    } while (accept(','));
    expect(')', "',' or ')'");
  }

  void polygon(std::vector<Area>& parts) {
    if (accept_word("EMPTY")) return;
    const std::size_t start = position();
    expect('(', "'('");
    Polygon rings;
    do {
      rings.push_back(ring());
    } while (accept(','));
    expect(')', "',' or ')'");
    try {
      parts.push_back(enclosed_area(rings));
    } catch (const InputError& error) {
      fail(error.what(), start);
    }
  }

  Ring ring() {
    const std::size_t start = position();
    Ring corners = points();
    const Point first = corners.front() * (1 / scale_);
    if (length(corners.front() - corners.back()) > 1e-9) {
      fail(
          fmt::format("the ring is not closed; repeat its first point, {:.12g} {:.12g}, at its end",
                      first.x, first.y),
          next_ - 1);
    }
    corners.pop_back();
    if (corners.size() < 3) {
      fail(fmt::format("the ring that starts at ({:.12g} {:.12g}) has fewer than three corners; "
                       "write it like {}",
                       first.x, first.y, example_),
           start);
    }
    return corners;
  }

  // Without immediate repeats.
  std::vector<Point> points() {
    expect('(', "'('");
    std::vector<Point> list;
    int dimensions = 0;
    do {
      const std::size_t start = position();
      const Point point{coordinate(), coordinate()};
      int found = 2;
      for (; found < 4 && !at_end() && !ends_token(text_[next_]); ++found) number();
      // A forgotten comma would otherwise pass for Z and M, and drop a corner.
      if (dimensions != 0 && found != dimensions) {
        fail(fmt::format("the point at {} has {} coordinates and the one before it {}; put a comma "
                         "between points, and write decimals with a dot",
                         excerpt(start), found, dimensions),
             start);
      }
      dimensions = found;
      if (list.empty() || list.back() != point) list.push_back(point);
    } while (accept(','));
    expect(')', "',' or ')'");
    return list;
  }

  double coordinate() {
    const std::size_t start = position();
    const double metres = number() * scale_;
    if (std::abs(metres) > kLargestCoordinate) {
      fail(fmt::format("the coordinate at {} is past the limit of {:.0f} m; move the plan nearer "
                       "to the origin",
                       excerpt(start), kLargestCoordinate),
           start);
    }
    return metres;
  }

  double number() {
    const std::size_t start = position();
    accept('+');
    const char* const end = text_.data() + text_.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(text_.data() + next_, end, value);
    if (error != std::errc{} || (stop != end && !ends_token(*stop)) || !std::isfinite(value)) {
      fail_expecting("a finite number", start);
    }
    next_ = static_cast<std::size_t>(stop - text_.data());
    return value;
  }

  // The geometry's type, without the marks of extra dimensions or PostGIS's `SRID=4647;`.
  std::string tag() {
    if (accept_word("SRID")) {
      const std::size_t end = text_.find(';', next_);
      if (end == std::string_view::npos) fail_expecting("';' after the SRID", next_);
      next_ = end + 1;
    }
    std::string type = word();
    if (type.ends_with('M')) type.pop_back();
    if (type.ends_with('Z')) type.pop_back();
    if (!accept_word("Z") && !accept_word("M")) accept_word("ZM");
    return type;
  }

  std::string word() {
    std::string upper;
    for (position(); next_ < text_.size() && is_letter(text_[next_]); ++next_) {
      upper += static_cast<char>(text_[next_] >= 'a' ? text_[next_] - 'a' + 'A' : text_[next_]);
    }
    return upper;
  }

  bool accept_word(std::string_view wanted) {
    const std::size_t start = next_;
    if (word() == wanted) return true;
    next_ = start;
    return false;
  }

  bool accept(char wanted) {
    if (at_end() || text_[next_] != wanted) return false;
    ++next_;
    return true;
  }

  void expect(char wanted, std::string_view description) {
    if (!accept(wanted)) fail_expecting(description, next_);
  }

  // Of the next token.
  std::size_t position() {
    while (next_ < text_.size() && is_space(text_[next_])) ++next_;
    return next_;
  }

  bool at_end() { return position() == text_.size(); }

  [[nodiscard]] std::string excerpt(std::size_t at) const {
    constexpr std::size_t kLength = 24;
    if (at >= text_.size()) return "the end of the text";
    std::string shown(text_.substr(at, kLength));
    for (char& c : shown) {
      if (c < ' ' || c > '~') c = is_space(c) ? ' ' : '?';
    }
    return fmt::format("\"{}{}\"", shown, at + kLength < text_.size() ? "..." : "");
  }

  [[noreturn]] void fail_expecting(std::string_view expected, std::size_t at) const {
    fail(
        fmt::format("expected {} but found {}; write WKT like {}", expected, excerpt(at), example_),
        at);
  }

  [[noreturn]] void fail(const std::string& message, std::size_t at) const {
    throw WktError(message, 1 + static_cast<int>(std::ranges::count(text_.substr(0, at), '\n')));
  }

  std::string_view text_;
  double scale_;
  std::string_view example_;
  std::size_t next_ = 0;
};

void append_polygon(const Polygon& polygon, std::string& text) {
  text += '(';
  for (const Ring& ring : polygon) {
    text += &ring == polygon.data() ? "(" : ", (";
    for (const Point point : ring) {
      fmt::format_to(std::back_inserter(text), "{} {}, ", point.x, point.y);
    }
    fmt::format_to(std::back_inserter(text), "{} {})", ring.front().x, ring.front().y);
  }
  text += ')';
}

}  // namespace

Area read_area(std::string_view text, double scale) {
  return merge_parts(Parser(text, scale, kPolygonExample).areas());
}

Polyline read_polyline(std::string_view text) { return Parser(text, 1, kLineExample).polyline(); }

Point read_point(std::string_view text) { return Parser(text, 1, "POINT (4 2)").lone_point(); }

std::string to_wkt(const Area& area) {
  if (area.empty()) return "POLYGON EMPTY";
  std::string text = area.size() == 1 ? "POLYGON " : "MULTIPOLYGON (";
  for (const Polygon& polygon : area) {
    if (&polygon != area.data()) text += ", ";
    append_polygon(polygon, text);
  }
  if (area.size() > 1) text += ')';
  return text;
}

std::string to_wkt(const Polyline& line) {
  std::string text = "LINESTRING (";
  for (const Point& point : line) {
    text += fmt::format("{}{} {}", &point == line.data() ? "" : ", ", point.x, point.y);
  }
  return text + ')';
}

}  // namespace footfall::engine
