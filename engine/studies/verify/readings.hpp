#pragma once

#include <functional>
#include <string_view>

#include "engine/studies/verify/runner.hpp"

// Figures from a run's records. Lines, exits, crowds and floors go by their names in the scene.
namespace footfall::engine::verification {

using Reading = std::function<double(const Record&)>;

Values each(const Records& records, const Reading& reading);
double mean(const Records& records, const Reading& reading);

int floor_named(const Record& record, std::string_view name);

// When each person first crosses the line, rising.
Values crossing_times(const Record& record, std::string_view line);
// For each person, from their first crossing of one line to that of the other.
Values times_between(const Record& record, std::string_view from, std::string_view to);
// Rising, and of those who arrived.
Values exit_times(const Record& record);

// The last arrival; no value while anyone remains.
double evacuation_time(const Record& record);
double steady_exit_flow(const Record& record);
Reading evacuation_time_of(std::string_view crowd);
Reading arrivals_at(std::string_view exit);
Reading steady_flow_at(std::string_view line);

}  // namespace footfall::engine::verification
