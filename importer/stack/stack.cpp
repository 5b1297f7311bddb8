// Reads a file for each storey, and stacks them into one plan.
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "importer/import.hpp"
#include "importer/stack/register.hpp"

namespace footfall::importer {
namespace {

std::string short_name(const std::filesystem::path& file) {
  return engine::excerpt(file.filename().string());
}

Plan read_one_storey(const Request& request, Notes& notes) {
  Plan plan = read_plan(request, notes);
  if (plan.storeys.size() > 1) {
    reject("it has {} of its own. Import it alone, or give files of one storey each.",
           counted(plan.count_floors(), "floor"));
  }
  if (plan.count_floors() == 0)
    reject("it shows no floor. Check --scale, and which layers are used.");
  return plan;
}

void move_storey(Plan& plan, Point shift) {
  const auto move = [shift](Point& point) { point = point + shift; };
  const auto move_line = [&](Segment& line) { line = {line.a + shift, line.b + shift}; };
  Storey& storey = plan.storeys.front();
  for_each_point(storey.ground, move);
  for_each_point(storey.walls, move);
  std::ranges::for_each(storey.doorways, move_line);
  std::ranges::for_each(storey.outer_doors, move_line);
  std::ranges::for_each(storey.unused_lines, move_line);
  for (Treads& flight : storey.treads) {
    move_line(flight.first);
    move_line(flight.last);
  }
  for (Door& door : plan.doors) move_line(door.line);
  for (Zone& zone : plan.zones) {
    for_each_point(zone.area, move);
    std::ranges::for_each(zone.positions, move);
  }
}

// Names that the import made up, such as "door-1", take their storey's in front.
void put_on_top(Plan own, std::string_view name, double elevation, Plan& stack) {
  const std::size_t index = stack.storeys.size();
  Storey& storey = stack.storeys.emplace_back(std::move(own.storeys.front()));
  storey.name = stack.new_name(engine::trim(name).empty() ? "floor" : name);
  storey.elevation = std::round(elevation * 1000) / 1000;
  const auto renamed = [&](const std::string& old, std::string_view kind) {
    return stack.new_name(old.starts_with(fmt::format("{}-", kind)) ? storey.name + '-' + old
                                                                    : old);
  };
  for (const Door& door : own.doors)
    stack.doors.push_back({renamed(door.name, "door"), index, door.line});
  std::map<std::string, std::string> names;
  for (const Zone& zone : own.zones) names[zone.name] = renamed(zone.name, word_for(zone.use));
  for (Zone& zone : own.zones) {
    zone.name = names[zone.name];
    zone.storey = index;
    for (std::string& stop : zone.via) stop = names[stop];
    for (std::string& exit : zone.exits) exit = names[exit];
  }
  append(stack.zones, std::move(own.zones));
  stack.max_time = std::max(stack.max_time, own.max_time);
}

void report_register(const Registration& found, Point shift, const std::string& upper,
                     const std::string& lower, Notes& notes) {
  const double percent = std::round(100 * found.match);
  if (shift == Point{0, 0}) {
    notes.note("{} was not moved; {} % of its walls match those of {}.", upper, percent, lower);
  } else {
    notes.note(
        "{} was moved by {} m, so that {} % of its walls match those of {}. Places in the notes on "
        "it are those before the move.",
        upper, point_text(shift), percent, lower);
  }
  if (!found.is_doubtful) return;
  notes.warn(
      "{} seems out of register with {}{}. Check that the files have one scale and point one way, "
      "or give its floor an offset.",
      upper, lower,
      found.better.empty() ? "" : fmt::format(", and would fit better {}", found.better));
}

}  // namespace

Plan read_stack(const Request& request, Notes& notes) {
  if (request.files.size() > engine::kMostFloors) {
    throw InputError(fmt::format("{} files are past the limit of {} floors. Give fewer.",
                                 request.files.size(), engine::kMostFloors));
  }
  std::set<std::string> used_layers;
  std::vector<Plan> plans;
  for (const std::filesystem::path& file : request.files) {
    Request own = request;
    own.plan = file;
    own.used_layers = &used_layers;
    notes.turn_to(short_name(file));
    plans.push_back(blame(file, [&] { return read_one_storey(own, notes); }));
  }
  notes.turn_to({});
  for (const std::string& choice : request.layers) {
    if (used_layers.contains(choice)) continue;
    throw InputError(
        fmt::format("--layer is {}, but none of the files has such a layer. Import one alone to "
                    "see its layers.",
                    engine::in_quotes(choice)));
  }

  Plan stack;
  stack.is_stacked = true;
  const double height = request.storey_height.value_or(kStoreyHeight);
  Point shift;
  Area below;  // as drawn
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const std::filesystem::path& file = request.files[i];
    Area drawn = plans[i].storeys.front().ground;
    if (i > 0) {
      // Where a picture's corner lies depends on how it was cropped.
      const Registration found =
          register_floors(below, drawn, engine::lower_case(file.extension().string()) != ".png");
      shift = rounded(shift + found.shift, 100);
      if (length(shift) < 0.025) shift = {0, 0};
      report_register(found, shift, short_name(file), short_name(request.files[i - 1]), notes);
    }
    below = std::move(drawn);
    move_storey(plans[i], shift);
    put_on_top(std::move(plans[i]), file.stem().string(), height * static_cast<double>(i), stack);
  }
  notes.note("The storeys were put {} m apart{}.", height,
             request.storey_height ? "" : "; --storey-height changes that");
  return stack;
}

}  // namespace footfall::importer
