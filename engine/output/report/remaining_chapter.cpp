// Who was still inside at the end, where and why.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "engine/base/csv.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/page.hpp"
#include "engine/output/results/tables.hpp"

namespace footfall::report {
namespace {

using engine::Status;

constexpr std::size_t kMostGroups = 20;
constexpr std::size_t kMostDots = 6000;  // shared among the floors

// The gravest first.
constexpr std::array<std::pair<Status, std::string_view>, 10> kReasons{
    {{Status::kOvercome, "Overcome"},
     {Status::kRefugeFull, "At a full refuge"},
     {Status::kAwaitingHelp, "Waiting for help"},
     {Status::kNoRoute, "No route"},
     {Status::kHeldUp, "Held up"},
     {Status::kWaiting, "At a waypoint"},
     {Status::kInLift, "In a lift"},
     {Status::kWalking, "Walking"},
     {Status::kNotStarted, "Not started"},
     {Status::kNotAppeared, "Not appeared"}}};

std::size_t reason_rank(Status status) {
  std::size_t rank = 0;
  while (kReasons.at(rank).first != status) ++rank;
  return rank;
}

void write_remaining(const std::filesystem::path& path, const FinishedRun& run) {
  engine::CsvWriter csv(path, "id,crowd,reason,floor,x,y");
  const auto crowds = engine::csv_names(run.scene.crowds);
  const auto floors = engine::csv_names(run.scene.floors);
  for (std::size_t i = 0; i < run.outcome.people.size(); ++i) {
    const engine::PersonOutcome& person = run.outcome.people[i];
    if (is_safe(person.status)) continue;
    csv.integer(static_cast<std::int64_t>(i) + 1);
    csv.text(crowds[run.people[i].crowd]);
    csv.plain(status_name(person.status));
    csv.text(floors[person.floor]);
    csv.decimal(person.position.x).decimal(person.position.y).end_row();
  }
  csv.close();
}

void add_reason_table(Page& page, const FinishedRun& run) {
  using Counts = std::array<std::int64_t, kReasons.size()>;
  std::map<int, Counts> crowds;
  Counts all{};
  for (std::size_t i = 0; i < run.outcome.people.size(); ++i) {
    const Status status = run.outcome.people[i].status;
    if (is_safe(status)) continue;
    ++crowds[run.people[i].crowd][reason_rank(status)];
    ++all[reason_rank(status)];
  }
  Table table{{{"Crowd"}}};
  for (std::size_t rank = 0; rank < kReasons.size(); ++rank) {
    if (all[rank] > 0) table.columns.push_back({std::string(kReasons[rank].second), true});
  }
  const auto add_row = [&](const Markup& name, const Counts& counts) {
    table.rows.push_back({name});
    for (std::size_t rank = 0; rank < kReasons.size(); ++rank) {
      if (all[rank] > 0) table.rows.back().emplace_back(with_commas(counts[rank]));
    }
  };
  add_row(strong("All"), all);
  for (const auto& [crowd, counts] : crowds) {
    if (table.rows.size() <= kMostTableRows)
      add_row(shortened(run.scene.crowds[crowd].name), counts);
  }
  page.table(table);
  note_omissions(page, kMostTableRows, crowds.size(), "crowds", kRemainingCsv);
}

void add_groups(Page& page, const FinishedRun& run, std::vector<engine::RemainingGroup> groups,
                std::span<const FloorPicture> pictures) {
  const std::vector<engine::PersonOutcome>& people = run.outcome.people;
  std::stable_sort(groups.begin(), groups.end(), [&](const auto& a, const auto& b) {
    return reason_rank(people[a.first_person].status) < reason_rank(people[b.first_person].status);
  });
  Table table{{{"Group"},
               {"People", true},
               {"Reason"},
               {"Floor or flight"},
               {"One of them"},
               {"Stands at"}}};
  std::map<int, std::vector<FloorPicture::Pin>> pins;
  for (std::size_t i = 0; i < std::min(groups.size(), kMostGroups); ++i) {
    const std::size_t index = groups[i].first_person;
    const engine::PersonOutcome& person = people[index];
    table.rows.push_back({std::to_string(i + 1), with_commas(groups[i].count),
                          kReasons[reason_rank(person.status)].second,
                          shortened(run.scene.floors[person.floor].name),
                          fmt::format("id {}, of {}", index + 1,
                                      shortened(run.scene.crowds[run.people[index].crowd].name)),
                          coordinates(person.position)});
    pins[picture_of(pictures, person.floor).floor()].push_back(
        {person.position, std::to_string(i + 1)});
  }
  page.table(table);
  note_omissions(page, kMostGroups, groups.size(), "groups", kRemainingCsv);

  const auto for_each_place = [&](const auto& visit) {
    for (const engine::PersonOutcome& person : people) {
      if (is_safe(person.status) || person.status == Status::kNotAppeared) continue;
      visit(picture_of(pictures, person.floor).floor(), person.position);
    }
  };
  std::vector<std::size_t> counts(run.scene.floors.size());
  for_each_place([&](int floor, engine::Point /*at*/) { ++counts[floor]; });
  const auto stride_on = [&](int floor) { return counts[floor] / (kMostDots / pins.size()) + 1; };
  std::vector<std::size_t> passed(run.scene.floors.size());
  std::vector<std::vector<engine::Point>> dots(run.scene.floors.size());
  for_each_place([&](int floor, engine::Point at) {
    if (passed[floor]++ % stride_on(floor) == 0) dots[floor].push_back(at);
  });
  Markup figures;
  for (const auto& [floor, floor_pins] : pins) {
    const std::size_t stride = stride_on(floor);
    figures +=
        picture_of(pictures, floor)
            .scatter(fmt::format("{}: a dot for {}", shortened(run.scene.floors[floor].name, 30),
                                 stride == 1 ? "each person" : fmt::format("one in {}", stride)),
                     dots[floor], floor_pins);
  }
  page.figures(figures);
}

}  // namespace

void add_remaining_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                           std::span<const FloorPicture> pictures) {
  write_remaining(folder / kRemainingCsv, run);
  page.chapter("People who remained", "run-remaining");
  std::vector<engine::RemainingGroup> groups = engine::group_remaining(run.outcome.people);
  if (groups.empty()) {
    page.paragraph("Nobody remained.");
    return;
  }
  page.paragraph(fmt::format(
      "As they stood at {:.1f} s. Someone with no route cannot reach any exit that they may use. "
      "Someone held up was making little or no way, as in a queue.",
      duration_of(run)));
  add_reason_table(page, run);
  page.small_print(fmt::format("A group shares a reason and a square of {:g} m. The gravest "
                               "reasons come first. Each person is in ",
                               engine::kRemainingSquare) +
                   code(kRemainingCsv) + ".");
  add_groups(page, run, std::move(groups), pictures);
}

}  // namespace footfall::report
