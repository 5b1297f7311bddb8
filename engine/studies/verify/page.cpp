// Writes the verification's report.html.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/output/report/page.hpp"
#include "engine/studies/verify/suite.hpp"
#include "footfall/version.hpp"

namespace footfall::engine::verification {
namespace {

using report::Markup;
using report::Page;
using report::Table;
using report::Tone;

struct Chapter {
  const char* heading;
  const char* introduction;
};

// By group.
constexpr std::array<Chapter, 5> kChapters{{
    {"RiMEA",
     "The tests of the RiMEA guideline. Dimensions follow the descriptions of edition 3.0; tests "
     "12a to 12d, the second test 13 and test 16 are of edition 4.1.1, as the JuPedSim community's "
     "test suite gives them. Adults have the speeds of RiMEA's age curve and set off at once."},
    {"IMO",
     "The tests of IMO's guidelines for passenger ships, MSC.1/Circ.1238 and 1533, as the FDS+Evac "
     "guide by Korhonen gives them. Crowds are men of 30 to 50, at 0.97 to 1.62 m/s."},
    {"ISO 20414",
     "The subjects that ISO 20414 adds to RiMEA and IMO, as the JuPedSim community's summary lists "
     "them. Its other tests are not run under their own numbers."},
    {"Laboratory experiments",
     "Each is rebuilt from its dimensions and summary figures, with the default speeds and radii. "
     "Steady flow is taken from the crossing at 10 % to that at 90 %. Density is the heads in a "
     "box over its area, and speed their displacement over 0.4 s. The speed at the measured "
     "density counts only frames whose density is within one measured deviation of the measured "
     "mean. Each measurement is a single run, so its own scatter is unknown."},
    {"Our own cases", "No standard asks for these. People have the default speeds and radii."},
}};

Markup verdict_badge(Verdict verdict) {
  constexpr std::array kWords{"pass", "FAIL", "ERROR", "not applicable", "not run"};
  constexpr std::array kTones{Tone::kGood, Tone::kBad, Tone::kBad, Tone::kPlain, Tone::kBad};
  const auto index = static_cast<std::size_t>(verdict);
  return badge(kTones.at(index), kWords.at(index));
}

Markup origin_words(Origin origin) {
  constexpr std::array kWords{"standard", "standard, our limit", "ours"};
  return kWords.at(static_cast<std::size_t>(origin));
}

Markup case_link(const Case& subject) { return report::link("#" + subject.id, subject.id); }

void write_verdict(Page& page, const Verification& verification) {
  page.notice(verification.has_passed() ? Tone::kGood : Tone::kBad,
              report::strong(verification.totals() + "."));
  const Selection& selection = verification.selection;
  std::vector<std::string> flags;
  if (selection.is_quick) flags.emplace_back("--quick");
  for (const std::string& word : selection.only) flags.push_back("--only " + word);
  if (selection.profile)
    flags.push_back(fmt::format("--profile {}", profile_name(*selection.profile)));
  if (!flags.empty()) {
    page.notice(Tone::kPlain,
                report::strong("This is not the full verification. ") + "It was run with " +
                    report::code(fmt::format("{}", fmt::join(flags, " "))) +
                    fmt::format(", and covers {} of the {} cases{}.", verification.results.size(),
                                all_cases().size(),
                                selection.is_quick ? ", with fewer seeds and variants" : ""));
  }
  if (!verification.overrides.empty()) {
    page.notice(Tone::kPlain,
                report::strong("These are not the default settings. ") + "Every scene has " +
                    report::code(fmt::format("{}", fmt::join(verification.overrides, ", "))) + ".");
  }
  const Settings& settings = verification.settings;
  page.table({{{"Release"}, {"Back end"}, {"Model"}, {"Routing"}, {"Step"}, {"First seed"}},
              {{version(), verification.backend, model_name(settings.model),
                routing_name(settings.routing), fmt::format("{} s", settings.dt),
                std::to_string(settings.seed)}}});
}

void write_failures(Page& page, const Verification& verification) {
  if (verification.failures() == 0) return;
  page.chapter("Failures", "failures");
  Table table{{{"Case"}, {"Criterion"}, {"Whose"}, {"Limit", true}, {"Value", true}}};
  for (const auto& [subject, findings] : verification.results) {
    if (findings.verdict == Verdict::kError) {
      table.rows.push_back(
          {case_link(*subject), "Could not be run: " + findings.error, "", "", ""});
    }
    for (const Criterion& criterion : findings.criteria) {
      if (criterion.is_met()) continue;
      table.rows.push_back({case_link(*subject), criterion.quantity.description,
                            origin_words(criterion.origin), limit_text(criterion.limit),
                            value_text(criterion.quantity)});
    }
  }
  page.table(table);
}

void write_overview(Page& page, const Verification& verification) {
  page.chapter("How to read this", "reading");
  page.paragraph("A case passes if all its criteria are met. A criterion is marked " +
                 report::strong("standard") + " where the standard gives the limit, " +
                 report::strong("standard, our limit") +
                 " where it asks in words or gives no tolerance, and " + report::strong("ours") +
                 " where no standard asks. A value is the mean over the seeds unless it says "
                 "otherwise. One that could not be measured fails.");
  page.paragraph("Each profile is one set of parameters for all its cases. " +
                 report::code("design") +
                 " is meant to be as cautious as codes of practice assume, and " +
                 report::code("measured") + " to follow laboratory crowds, which are quicker.");
  page.paragraph(
      report::strong("The standards were read in secondary sources, not in the originals.") +
      " Compare the dimensions and limits below with the edition that you must meet.");

  page.chapter("All cases", "cases");
  Table table{{{"Case"}, {"Subject"}, {"Profile"}, {"Criteria met", true}, {"Verdict"}}};
  for (const auto& [subject, findings] : verification.results) {
    const std::vector<Criterion>& criteria = findings.criteria;
    const auto met = std::ranges::count_if(criteria, &Criterion::is_met);
    table.rows.push_back({case_link(*subject), subject->title, profile_name(subject->profile),
                          criteria.empty() ? "" : fmt::format("{} of {}", met, criteria.size()),
                          verdict_badge(findings.verdict)});
  }
  page.table(table);
}

Table findings_table(const Findings& findings) {
  const auto optional_text = [](std::optional<double> value) {
    return value ? number_text(*value) : "";
  };
  Table table{{{"Criterion"},
               {"Whose"},
               {"Reference", true},
               {"Limit", true},
               {"Simulated", true},
               {"Verdict"}}};
  for (const Criterion& criterion : findings.criteria) {
    table.rows.push_back({criterion.quantity.description, origin_words(criterion.origin),
                          optional_text(criterion.limit.target), limit_text(criterion.limit),
                          value_text(criterion.quantity),
                          verdict_badge(criterion.is_met() ? Verdict::kPass : Verdict::kFail)});
  }
  for (const auto& [quantity, reference] : findings.observations) {
    table.rows.push_back({quantity.description, "", optional_text(reference), "",
                          value_text(quantity), badge(Tone::kPlain, "not judged")});
  }
  return table;
}

void write_case(Page& page, const Case& subject, const Findings& findings) {
  page.section(fmt::format("{}: {} ", subject.id, subject.title) + verdict_badge(findings.verdict),
               subject.id);
  page.paragraph(subject.method);
  if (findings.verdict == Verdict::kError) page.notice(Tone::kBad, findings.error);
  page.table(findings_table(findings));
  std::vector<report::Chart> charts = findings.charts;
  if (findings.plan) charts.push_back(*findings.plan);
  page.charts(charts);
  if (!subject.credit.empty()) page.small_print("Source: " + subject.credit + ".");
  if (findings.variants.empty()) return;
  Markup scenes = fmt::format("Profile: {}. Scenes:", profile_name(subject.profile));
  for (const Variant& variant : findings.variants) {
    scenes += " " + report::link(fmt::format("{}/{}", kSceneFolder, variant.file), variant.file) +
              fmt::format(" ({} {}){}", variant.seeds, variant.seeds == 1 ? "seed" : "seeds",
                          &variant == &findings.variants.back() ? '.' : ',');
  }
  page.small_print(scenes);
}

}  // namespace

std::string page_text(const Verification& verification) {
  Page page("Verification of Footfall");
  write_verdict(page, verification);
  write_failures(page, verification);
  write_overview(page, verification);
  std::optional<Group> group;
  for (const auto& [subject, findings] : verification.results) {
    if (group != subject->group) {
      group = subject->group;
      const Chapter& chapter = kChapters.at(static_cast<std::size_t>(*group));
      page.chapter(chapter.heading, group_name(*group));
      page.paragraph(chapter.introduction);
    }
    write_case(page, *subject, findings);
  }
  return page.html();
}

}  // namespace footfall::engine::verification
