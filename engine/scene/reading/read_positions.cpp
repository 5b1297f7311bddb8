#include "engine/scene/reading/read_positions.hpp"

#include <fmt/core.h>

#include "engine/base/text_file.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/positions_file.hpp"
#include "engine/scene/reading/settle_positions.hpp"

namespace footfall::engine {

GivenPositions read_positions_file(const Field& file, int floor, SceneDraft& draft,
                                   bool are_people) {
  GivenPositions positions{.file = draft.locate(file).string(), .rows = {}};
  const std::string text =
      read_named_file(file, [&] { return read_text_file(positions.file, kLargestPositionsText); });
  if (are_people) draft.count_people(file, static_cast<double>(most_positions(text)));
  std::vector<std::string> warnings;
  read_named_file(file, [&] {
    positions.rows = parse_positions(text, positions.file, warnings);
    settle_positions(positions, draft.outline(floor), draft.describe_floor(floor), warnings);
  });
  for (const std::string& warning : warnings) {
    draft.scene().warnings.push_back(fmt::format("{}: {}", file.place(), warning));
  }
  return positions;
}

GivenPositions read_positions_list(const Field& list, int floor, SceneDraft& draft) {
  GivenPositions positions{.file = draft.scene().file, .rows = {}};
  draft.count_people(list, static_cast<double>(list.value().children.size()));
  for (const Field& item : list.items()) {
    const std::vector<Field> numbers = item.items();
    if (numbers.size() != 2 && numbers.size() != 3) {
      item.fail("expected [x, y] or [x, y, t]; write the list like [[1, 2], [3, 2.5]]");
    }
    positions.rows.push_back({{numbers[0].number(), numbers[1].number()},
                              numbers.size() == 3 ? numbers[2].number(0, kLongestTime, "s") : 0,
                              item.value().line});
  }
  settle_positions(positions, draft.outline(floor), draft.describe_floor(floor),
                   draft.scene().warnings);
  return positions;
}

}  // namespace footfall::engine
