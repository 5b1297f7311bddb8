#pragma once

#include "engine/output/report/chart.hpp"
#include "engine/studies/batch/batch_tables.hpp"

namespace footfall::engine::study {

// Of the runs that did not fail.
report::Chart histogram_of_runs(const CaseRuns& own);

// The time by which each share of the people is out, with bands over the runs.
report::Chart banded_curve(const CaseRuns& own);

// The evacuation time against one swept key.
report::Chart sweep_chart(const BatchResults& results, std::size_t key);

}  // namespace footfall::engine::study
