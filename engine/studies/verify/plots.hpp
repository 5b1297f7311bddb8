// Charts and series that several cases draw.

#pragma once

#include <string>
#include <vector>

#include "engine/output/report/chart.hpp"
#include "engine/studies/verify/runner.hpp"

namespace footfall::engine::verification {

using report::Chart;
using report::Mark;
using report::Series;

// The walls of every floor, the exits, and where people start unless they are too many to tell.
Chart plan_of(const Record& record, const std::string& file);

// The walls, and everyone's path in the film.
Chart paths_of(const Record& record);

// How many of the rising times have passed, against time.
Series count_curve(std::string name, const Values& times);
Chart count_chart(std::string title, std::vector<Series> curves);

// Means over two seconds, against time.
Series density_curve(std::string name, const std::vector<Tally>& tallies);
Chart density_chart(std::string title, std::vector<Series> curves);

Chart speed_chart(std::vector<Series> series, bool is_per_metre = false);

}  // namespace footfall::engine::verification
