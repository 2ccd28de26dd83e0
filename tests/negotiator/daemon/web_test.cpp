#include <gmock/gmock.h>

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/daemon/web/group_rows.hpp"
#include "negotiator/daemon/web/site.hpp"
#include "negotiator/html/chart.hpp"

namespace parley::web {
namespace {

using accounting::GroupFigures;
using cycle::Reason;
using std::chrono::seconds;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Html, EscapesStringsButNotMarkup) {
  EXPECT_EQ((Html{"<p>{}{}{}</p>", "<a>&'\"\n", Html{"<br>"}, 3}.text()),
            R"(<p>&#60;a&#62;&#38;&#39;&#34;\x0a<br>3</p>)");
}

TEST(Html, FiguresKeepTheDigitsThatMatter) {
  const std::pair<double, std::string_view> cases[] = {
      {0, "0"},        {-1e-12, "0"},  {0.01234, "0.0123"},
      {12.34, "12.3"}, {99.99, "100"}, {1234567.4, "1,234,567"}};
  for (const auto& [number, text] : cases) EXPECT_EQ(figure(number), text);
}

TEST(Chart, StacksTheSeriesByTime) {
  const std::int64_t times[] = {0, 100, 400};
  const std::string svg = stacked_chart("", times, {{"a", {0, 2, 4}}, {"b", {4, 2, 4}}}).text();
  EXPECT_THAT(svg, HasSubstr("'s0' points='56,128 56.0,128.0 176.0,98.0 536.0,68.0 536,128'"));
  EXPECT_THAT(svg, HasSubstr("'s1' points='56,128 56.0,68.0 176.0,68.0 536.0,8.0 536,128'"));
  EXPECT_THAT(stacked_chart("", std::span{times}.first(1), {{"a", {1}}}).text(), Not(HasSubstr("<svg")));
}

TEST(Chart, SumsTheSeriesThatHaveNoColour) {
  const std::int64_t times[] = {0, 1};
  const std::string svg = stacked_chart("", times, std::vector<Series>(10, {"a", {1, 1}})).text();
  EXPECT_THAT(svg, HasSubstr("'s6' points='56,128 56.0,8.0 536.0,8.0 536,128'><title>4 others<"));
}

std::vector<GroupFigures> example_groups() {
  return {{.name = "<none>", .subtree_quota = 20, .place = 4},
          {.name = "a", .parent = "<none>", .quota = 4, .requested = 4, .allocated = 4, .place = 1},
          {.name = "b", .parent = "<none>", .quota = 16, .subtree_quota = 16, .place = 3},
          {.name = "b.x", .parent = "b", .quota = 10, .allocated = 20, .place = 2, .in_use = 15},
          {.name = "b.y", .parent = "b", .quota = 6, .place = 0, .in_use = 2}};
}

TEST(GroupRows, FollowTheNegotiationOrder) {
  EXPECT_THAT(group_tree(example_groups()).text(), ContainsRegex("'b'.*'b.y'.*'b.x'.*'a'>a [^>]*>starved"));
  EXPECT_THAT(group_list(example_groups()).text(), ContainsRegex("'b.y'.*'a'.*'b.x'.*'b'"));
}

TEST(GroupRows, ShowUseAgainstQuotaAndSumBranches) {
  const std::string html = group_tree(example_groups()).text();
  EXPECT_THAT(html, ContainsRegex("'allocated' width='100.0%'[^<]*<rect class='over' width='75.0%'[^<]*"
                                  "<rect class='use' width='50.0%'[^<]*<rect class='quota' x='50.0%'"));
  EXPECT_THAT(html, HasSubstr("<span>17</span><span>16</span><span>20</span><span>0</span>"));
  EXPECT_THAT(html, HasSubstr("<span>17</span><span>20</span><span>24</span><span>4</span>"));
}

TEST(GroupRows, FoldTheBranchesOfALargeTree) {
  auto groups = example_groups();
  EXPECT_THAT(group_tree(groups).text(), HasSubstr("<details open>"));
  groups.resize(300, {.name = "b.z", .parent = "b", .requested = 1});
  EXPECT_THAT(group_tree(groups).text(), ContainsRegex("<details><summary[^\n]*295 starved"));
}

class JobAnswers : public testing::Test {
 protected:
  std::vector<std::string_view> codes(std::string_view job, const JobFinder& find = {}) const {
    std::vector<std::string_view> found;
    std::ranges::transform(answers_about(*cycle::JobId::parse(job), report, find), std::back_inserter(found),
                           &JobAnswer::code);
    return found;
  }
  static JobFinder finding(const QueuedJob& job) {
    return [job](const cycle::Report&, const cycle::JobId&) { return std::vector{job}; };
  }

  cycle::Report report{.matches = {{.cluster = 1, .proc = 0, .schedd = "s1", .slot = "slot1"}},
                       .rejections = {{.reason = Reason::ceiling}, {.reason = Reason::never_fits}},
                       .idle = {{"s1", "ada", 1, 0, 3, 7, 0}, {"s2", "bo", 1, 3, 3, 7, 1}}};
};

TEST_F(JobAnswers, ComeFromTheReportForEachSchedd) {
  EXPECT_THAT(codes("1.0"), ElementsAre("matched"));
  EXPECT_THAT(codes("1.2"), ElementsAre("ceiling"));
  EXPECT_THAT(codes("1.3"), ElementsAre("ceiling", "never_fits"));
  EXPECT_THAT(codes("S2#1.3"), ElementsAre("never_fits"));
  EXPECT_THAT(codes("1.4"), IsEmpty());
}

TEST_F(JobAnswers, OfALivePoolGoByAutocluster) {
  EXPECT_THAT(codes("9.50", finding({"s2", 1, 7})), ElementsAre("never_fits"));
  EXPECT_THAT(codes("9.50", finding({"s2", 1, 8})), ElementsAre(""));
  EXPECT_EQ(answers_about({"", 1, 2}, report, finding({"s1", 5, 7})).at(0).sentence, "the job is held");
}

TEST_F(JobAnswers, WithoutTheScheddsAreOnlyThoseRecorded) {
  const JobFinder away = [](const auto&, const auto&) -> std::vector<QueuedJob> {
    throw std::runtime_error{"away"};
  };
  EXPECT_THAT(codes("1.2", away), ElementsAre("ceiling"));
  EXPECT_THROW(codes("9.50", away), std::runtime_error);
}

TEST(Health, ListsEachProblemUntilItIsCleared) {
  const Health::Time start{};
  Health health{start};
  health.raise("cycle", "old");
  health.raise("cycle", "no collector");
  health.raise("disk", "full");
  EXPECT_THAT(health.problems(start), ElementsAre("no collector", "full"));
  health.clear("cycle");
  EXPECT_THAT(health.problems(start), ElementsAre("full"));
}

TEST(Health, WaitsThreeIntervalsAndAtLeastTenMinutes) {
  const Health::Time start{};
  Health health{start};
  health.expect_cycles({.interval = seconds{1}});
  EXPECT_THAT(health.problems(start + seconds{600}), IsEmpty());
  EXPECT_THAT(health.problems(start + seconds{601}), ElementsAre("no cycle has finished for 601 s"));
  health.expect_cycles({.interval = seconds{300}});
  EXPECT_THAT(health.problems(start + seconds{900}), IsEmpty());
  EXPECT_THAT(health.problems(start + seconds{901}), Not(IsEmpty()));
  health.cycle_ended(start + seconds{901});
  EXPECT_THAT(health.problems(start + seconds{902}), IsEmpty());
}

TEST(Site, ShowsTheCycleEvenWithoutItsDatabase) {
  Site site;
  site.reconfigure({.database = PARLEY_TEST_DATA "/missing.db"});
  site.show(std::make_shared<cycle::Report>(cycle::Report{.groups = example_groups()}), {});
  EXPECT_THAT(site.respond({"/"}).body, ContainsRegex("no such database.*'b.x'"));
}

}  // namespace
}  // namespace parley::web
