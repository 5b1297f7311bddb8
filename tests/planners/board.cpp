// Makes random maps and queries, and checks paths on maps by brute force.
#include "tests/planners/board.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <queue>

#include "engine/geometry/area.hpp"

namespace footfall::test {
namespace {

int whole(double coordinate) { return static_cast<int>(std::floor(coordinate)); }

bool can_move(const Board& board, const Piece& piece, int x, int y, int dx, int dy) {
  return board.fits(piece, x + dx, y + dy) && board.fits(piece, x + dx, y) &&
         board.fits(piece, x, y + dy);
}

}  // namespace

PathAgent Piece::agent() const {
  PathAgent made{size, {}, {}};
  for (const char letter : letters) made.terrains.emplace_back(1, letter);
  return made;
}

Board Board::read(const std::filesystem::path& file) {
  std::ifstream in(file);
  Board board;
  std::string word;
  in >> word >> word >> word >> board.height >> word >> board.width >> word;
  while (in >> word) board.letters += word;
  return board;
}

Board Board::random(std::mt19937& random, int longest_side, const std::string& kinds) {
  const auto below = [&](std::size_t end) { return static_cast<int>(random() % end); };
  Board board{1 + below(longest_side), 1 + below(longest_side), {}};
  board.letters.assign(static_cast<std::size_t>(board.width) * board.height, '.');
  const auto paint = [&](int across, int down) {
    const char letter = kinds[below(kinds.size())];
    const int left = below(board.width);
    const int top = below(board.height);
    for (int y = top; y < std::min(top + down, board.height); ++y) {
      for (int x = left; x < std::min(left + across, board.width); ++x)
        board.letters[y * board.width + x] = letter;
    }
  };
  for (int shapes = below(1 + board.letters.size() / 120); shapes > 0; --shapes) {
    paint(1 + below(9), 1 + below(9));
    if (shapes % 3 == 0) paint(1, below(50));
    if (shapes % 3 == 1) paint(below(50), 1);
  }
  for (int specks = below(1 + board.letters.size() / (3 << below(5))); specks > 0; --specks)
    paint(1, 1);
  return board;
}

bool Board::fits(const Piece& piece, int x, int y) const {
  if (x < 0 || y < 0 || x + piece.size > width || y + piece.size > height) return false;
  for (int row = y; row < y + piece.size; ++row) {
    for (int column = x; column < x + piece.size; ++column) {
      if (std::ranges::count(piece.letters, letters[row * width + column]) == 0) return false;
    }
  }
  return true;
}

std::vector<PathQuery> Board::queries(std::mt19937& random, const Piece& piece, int count) const {
  const auto pick = [&] {
    for (int tries = random() % 20 == 0 ? 1 : 200;;) {
      const auto x = static_cast<int>(random() % width);
      const auto y = static_cast<int>(random() % height);
      if (--tries == 0 || fits(piece, x, y)) return PathPoint{x + 0.5, y + 0.5};
    }
  };
  std::vector<PathQuery> made(count);
  for (PathQuery& query : made) query = {pick(), pick()};
  return made;
}

std::optional<double> Board::shortest(const Piece& piece, PathQuery query, double diagonal) const {
  if (!fits(piece, whole(query.start.x), whole(query.start.y))) return std::nullopt;
  std::vector<double> costs(letters.size(), 1e30);
  std::priority_queue<std::pair<double, int>> open;
  open.emplace(0, whole(query.start.y) * width + whole(query.start.x));
  while (!open.empty()) {
    const auto [negated, cell] = open.top();
    open.pop();
    if (cell == whole(query.goal.y) * width + whole(query.goal.x)) return -negated;
    if (-negated > costs[cell]) continue;
    for (int move = 0; move < 9; ++move) {
      const int dx = move % 3 - 1;
      const int dy = move / 3 - 1;
      const double cost = -negated + (dx != 0 && dy != 0 ? diagonal : 1);
      const int next = cell + dy * width + dx;
      if (can_move(*this, piece, cell % width, cell / width, dx, dy) && cost < costs[next]) {
        costs[next] = cost;
        open.emplace(-cost, next);
      }
    }
  }
  return std::nullopt;
}

// It overlaps the place (x, y) while it is less than a cell from it along both axes.
bool Board::can_slide(const Piece& piece, PathPoint from, PathPoint to) const {
  const int across = whole(to.x) - whole(from.x);
  const int down = whole(to.y) - whole(from.y);
  for (int y = std::min(down, 0); y <= std::max(down, 0); ++y) {
    for (int x = std::min(across, 0); x <= std::max(across, 0); ++x) {
      if (std::abs(x * down - y * across) < std::max(std::abs(across) + std::abs(down), 1) &&
          !fits(piece, whole(from.x) + x, whole(from.y) + y)) {
        return false;
      }
    }
  }
  return true;
}

testing::AssertionResult Board::allows(const Piece& piece, PathQuery query, const Path& path,
                                       bool is_smoothed) const {
  const auto is_at = [](PathPoint a, PathPoint b) { return a.x == b.x && a.y == b.y; };
  if (path.points.empty() || !is_at(path.points.front(), query.start) ||
      !is_at(path.points.back(), query.goal)) {
    return testing::AssertionFailure() << "it does not join the query's ends";
  }
  double length = 0;
  PathPoint at = query.start;
  for (const PathPoint& next : path.points) {
    length += std::hypot(next.x - at.x, next.y - at.y);
    if (is_smoothed && !can_slide(piece, at, next)) {
      return testing::AssertionFailure() << "it cannot slide on from " << at.x << ", " << at.y;
    }
    const auto dx = static_cast<int>(std::clamp(next.x - at.x, -1.0, 1.0));
    const auto dy = static_cast<int>(std::clamp(next.y - at.y, -1.0, 1.0));
    for (; !is_smoothed && !is_at(at, next); at = {at.x + dx, at.y + dy}) {
      if (can_move(*this, piece, whole(at.x), whole(at.y), dx, dy)) continue;
      return testing::AssertionFailure() << "it cannot move on from " << at.x << ", " << at.y;
    }
    at = next;
  }
  if (std::abs(length - path.length) < 1e-6) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << length << " long, and says " << path.length;
}

std::vector<PathQuery> trips_on(const Shape& floor, int seed, int count) {
  std::mt19937 random(seed);
  const auto [low, high] = engine::bounds(floor.area());
  const auto draw = [&, low = low, size = high - low] {
    for (std::uniform_real_distribution<double> share;;) {
      const engine::Point spot{low.x + share(random) * size.x, low.y + share(random) * size.y};
      if (floor.covers(spot)) return PathPoint{spot.x, spot.y};
    }
  };
  std::vector<PathQuery> trips(count);
  for (PathQuery& trip : trips) trip = {draw(), draw()};
  return trips;
}

int cells_on(const Path& path) {
  double cells = 1;
  for (std::size_t end = 1; end < path.points.size(); ++end) {
    cells += std::max(std::abs(path.points[end].x - path.points[end - 1].x),
                      std::abs(path.points[end].y - path.points[end - 1].y));
  }
  return static_cast<int>(cells);
}

std::vector<std::pair<double, double>> points_of(const Path& path) {
  std::vector<std::pair<double, double>> points;
  points.reserve(path.points.size());
  for (const auto& [x, y] : path.points) points.emplace_back(x, y);
  return points;
}

}  // namespace footfall::test
