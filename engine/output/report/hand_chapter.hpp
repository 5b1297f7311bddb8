// The SFPE hand calculation, set out beside a simulated time.

#pragma once

#include <optional>
#include <set>
#include <string>

#include "engine/output/report/page.hpp"
#include "engine/output/report/storeys.hpp"
#include "engine/simulation/hydraulic/hand_calculation.hpp"

namespace footfall::report {

// The share of the time by hand beyond which a difference from it is pointed out.
inline constexpr double kLargeDifference = 0.15;

// As in "Door 1.02" or "Exit main"; and "Level 1 (3.0, 4.5)".
std::string opening_label(const engine::Opening& opening, const Storeys& storeys);
std::string opening_place(const engine::Opening& opening, const Storeys& storeys);

// So that a table has one row for a stair, and not one for each flight. It adds to `earlier`.
bool is_repeated(const std::string& label, std::set<std::string>& earlier);

// None where the method does not apply.
std::optional<double> total_of(const engine::HandCalculation& hand);

// How much longer the simulated time is, as in "+4 %". A large difference stands out.
Markup difference_from_hand(std::optional<double> simulated, std::optional<double> by_hand);

// The result, its difference from the simulated time and its working, but not its notes.
void add_hand_working(Page& page, const engine::Scene& scene, const engine::HandCalculation& hand,
                      std::optional<double> simulated, std::size_t most_rows);

// What the columns of the working mean.
std::string_view hand_method();

}  // namespace footfall::report
