#include "engine/scene/reading/read_goals.hpp"

#include <fmt/core.h>

#include "engine/base/words.hpp"
#include "engine/scene/reading/read_positions.hpp"

namespace footfall::engine {
namespace {

bool is_anywhere(std::string_view text) { return lower_case(trim(text)) == "anywhere"; }

Area read_goal_area(const Field& wkt, int floor, SceneDraft& draft) {
  Area area = draft.clip_to_floor(draft.read_area(wkt), floor);
  if (area.empty())
    wkt.fail(fmt::format("the area lies off {}; move it", draft.describe_floor(floor)));
  return area;
}

}  // namespace

bool is_goals_file(std::string_view text) {
  const std::string words = lower_case(trim(text));
  return !is_anywhere(text) && !words.ends_with(')') && !words.ends_with(" empty");
}

void read_goals(const Field& entry, const Field& goals, Crowd& crowd, SceneDraft& draft) {
  if (const auto exits = entry.find("exits")) {
    exits->fail("cannot be given with \"goals\"; remove one of the two");
  }
  if (crowd.laps == kEndlessLaps) {
    entry.find("laps")->fail("people on endless laps never get to their \"goals\"; give a number");
  }

  int floor = crowd.floor;
  std::optional<Field> file;
  std::optional<Field> area;
  if (goals.is_table()) {
    goals.allow_only({"area", "file", "floor"});
    if (const auto name = goals.find("floor")) floor = draft.level_floor(*name);
    file = goals.find("file");
    area = goals.find("area");
    if (file && area) area->fail("cannot be given with \"file\"; remove one of the two");
  } else if (goals.value().type != Value::Type::kText) {
    goals.fail("give a CSV file of x and y, a WKT polygon, or \"anywhere\"");
  } else if (!is_anywhere(goals.text())) {
    (is_goals_file(goals.text()) ? file : area) = goals;
  }

  if (!file) {
    crowd.goals = {floor, area ? read_goal_area(*area, floor, draft) : draft.floor(floor).walkable};
    return;
  }
  if (lower_case(file->text()).ends_with(".wkt")) {
    file->fail("a file of goals lists points as CSV; write an area's WKT in the scene itself");
  }
  crowd.goals = {floor, read_positions_file(*file, floor, draft, false)};
}

}  // namespace footfall::engine
