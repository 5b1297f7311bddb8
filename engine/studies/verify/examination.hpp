#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/studies/verify/case.hpp"
#include "engine/studies/verify/runner.hpp"

namespace footfall::engine::verification {

// What holds for every case.
struct Conditions {
  bool is_quick = false;
  std::vector<std::string> overrides;
};

// What a case runs its scenes with, and reports to.
class Examination {
 public:
  // Catches whatever the case throws. `earlier` holds the cases that it draws on.
  static Findings conduct(const Case& subject, const Conditions& conditions, Runner& runner,
                          std::span<const CaseResult> earlier = {});

  // The first for a full verification, and the second for a quick one.
  template <typename Amount>
  [[nodiscard]] Amount full_or_quick(Amount full, Amount quick) const {
    return conditions_.is_quick ? quick : full;
  }

  // Setups that are meant to end add the criterion that everyone gets out.
  Records run(const Setup& setup);

  void require(Quantity quantity, Origin origin, const Limit& limit);
  void observe(Quantity quantity, std::optional<double> reference = {});
  void plot(report::Chart chart);

  // A criterion or an observation of a case that this one draws on; no value if it has none such.
  [[nodiscard]] double value_from(std::string_view case_id, std::string_view id) const;

 private:
  Examination(const Case& subject, const Conditions& conditions, Runner& runner,
              std::span<const CaseResult> earlier)
      : subject_(subject), conditions_(conditions), runner_(runner), earlier_(earlier) {}

  void conclude();

  const Case& subject_;
  const Conditions& conditions_;
  Runner& runner_;
  std::span<const CaseResult> earlier_;
  Findings findings_;
  int runs_to_end_ = 0;
  int runs_ended_ = 0;
};

// WKT for an override, turned about the origin: of the ground that these cover, and of a line.
std::string rectangles(const std::vector<Box>& boxes, double degrees = 0);
std::string line_text(const Segment& line, double degrees = 0);

}  // namespace footfall::engine::verification
