#include <gmock/gmock.h>

#include <cmath>

#include "engine/output/report/chart.hpp"
#include "engine/output/report/page.hpp"
#include "tests/support/files.hpp"

namespace footfall::report {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(ReportScale, WidensToRoundNumbers) {
  const Scale scale = scale_for(0.03, 1.34);
  EXPECT_EQ(scale.ticks().size(), 8);
  EXPECT_EQ(scale.label(scale.low), "0.0");
  EXPECT_EQ(scale.label(scale.high), "1.4");
  EXPECT_THAT(scale_for(-12, 31).ticks(), testing::ElementsAre(-20, -10, 0, 10, 20, 30, 40));
  for (const double only : {0.0, 5.0, -3e6}) {
    EXPECT_TRUE(std::isfinite(scale_for(only, only).share(only)));
  }
}

TEST(ReportChart, PlacesPointsAndBreaksALineAtAGap) {
  const double gap = std::nan("");
  const Chart chart{"", "", "", {{"", Mark::kLine, {{0, 0}, {5, 1}, {gap, gap}, {10, 2}}}}};
  // The plot spans 50 to 406 across, and 228 to 28 upwards.
  EXPECT_THAT(svg(chart).source(), HasSubstr(R"(d="M50.0 228.0L228.0 128.0M406.0 28.0")"));
  EXPECT_THAT(svg({"Empty", "x", "y", {{"None"}}}).source(), Not(HasSubstr("nan")));
}

TEST(ReportChart, FillsABandAndBars) {
  const Chart band{"", "", "", {{"", Mark::kBand, {{0, 0}, {10, 1}}, {1, 2}}}};
  EXPECT_THAT(svg(band).source(), HasSubstr("M50.0 228.0L406.0 128.0L406.0 28.0L50.0 128.0Z"));
  const Chart bars{"", "", "", {{"", Mark::kBars, {{0, 1}, {5, 2}}, {}, 5}}};
  EXPECT_THAT(svg(bars).source(), HasSubstr("ZM228.0 228.0L228.0 28.0L406.0 28.0L406.0 228.0Z"));
}

TEST(ReportChart, WritesAHistogramAndABandAsCsv) {
  const test::TemporaryFolder folder;
  const std::vector<double> values{0.1, 0.3, 0.35, 0.3, 0.6};
  write_csv(folder.path() / "bars.csv", {"", "", "", {histogram("=1+1", values)}}, "time", "runs");
  EXPECT_EQ(test::read_file(folder.path() / "bars.csv"),
            "series,time,time_end,runs\n'=1+1,0.1,0.2,1\n'=1+1,0.2,0.3,0\n'=1+1,0.3,0.4,3\n"
            "'=1+1,0.4,0.5,0\n'=1+1,0.5,0.6,0\n'=1+1,0.6,0.7,1\n");
  const Chart band{"", "", "", {{"a", Mark::kBand, {{0, 1}}, {2}}, {"b", Mark::kLine, {{0, 1.5}}}}};
  write_csv(folder.path() / "band.csv", band, "x", "y");
  EXPECT_EQ(test::read_file(folder.path() / "band.csv"), "series,x,y,y_high\na,0,1,2\nb,0,1.5,\n");
  EXPECT_EQ(histogram("", std::vector{7.0, 7.0}).points.size(), 1);
}

TEST(ReportPage, KeepsNamesAsText) {
  const std::string name = "<script>\"&";
  Page page(name);
  page.chapter(name, name);
  page.paragraph(link(name, strong(name)));
  page.table({{{name}}, {{name}}});
  page.charts(std::vector<Chart>{{name, name, name, {{name}}}});
  EXPECT_THAT(page.html(), Not(HasSubstr("<script")));
  EXPECT_THAT(page.html(), HasSubstr("<td>&#60;script&#62;&#34;&#38;</td>"));
}

}  // namespace
}  // namespace footfall::report
