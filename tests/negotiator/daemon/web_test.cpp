#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "negotiator/cycle/answers/answerer.hpp"
#include "negotiator/daemon/web/site.hpp"
#include "negotiator/html/chart.hpp"
#include "negotiator/pages/last_cycle.hpp"
#include "negotiator/pages/parts.hpp"

namespace parley::web {
namespace {

using accounting::GroupFigures;
using std::chrono::seconds;
using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

TEST(Html, IsUtf8WhateverTheBytes) {
  EXPECT_EQ(plain("jos\xe9@x \xc3\xa9\xc3<").text(), "jos\uFFFD@x \u00e9\uFFFD&#60;");
}

TEST(Link, KeepsEveryByteOfAName) {
  EXPECT_EQ(Link{"group"}.with("name", "a&b #+\xe9").with("page", "2").url(),
            "group?name=a%26b%20%23%2B%E9&page=2");
  EXPECT_EQ((Link{"jobs", {{"page", "2"}}, "top"}.with("page", "").url()), "jobs#top");
}

TEST(Excerpt, IsTheNearestPage) {
  const std::tuple<const char*, std::size_t, std::size_t> cases[] = {
      {"", 0, 100},  {"2", 100, 100}, {"3", 200, 1}, {"99", 200, 1},
      {"0", 0, 100}, {"-1", 0, 100},  {"x", 0, 100}};
  for (const auto& [page, first, count] : cases) {
    const Excerpt excerpt = Excerpt::page_of(201, {"/jobs", {{"page", page}}});
    EXPECT_EQ(std::pair(excerpt.first, excerpt.count), std::pair(first, count)) << page;
  }
}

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

TEST(Chart, DrawsNothingInAGap) {
  const std::int64_t times[] = {0, 100, 300, 480};
  const std::string svg =
      stacked_chart("", times, {{"a", {4, 2, 8, 8}}}, {.gaps = {{200, 300}, {120, 250}, {-9, -1}}}).text();
  EXPECT_THAT(svg, HasSubstr("points='56,128 56.0,68.0 156.0,98.0 176.0,98.0 176,128'"));
  EXPECT_THAT(svg, HasSubstr("points='356,128 356.0,8.0 536.0,8.0 536,128'"));
  EXPECT_THAT(svg, AllOf(HasSubstr("'gap' x='176.0' y='8' width='180.0'"), HasSubstr("no cycle ran")));
  EXPECT_THAT(stacked_chart("", times, {{"a", {4, 2, 8, 8}}}).text(), Not(HasSubstr("no cycle ran")));
}

TEST(Chart, ShowsASingleCycleAfterAGap) {
  const std::int64_t times[] = {0, 10, 480};
  EXPECT_THAT(stacked_chart("", times, {{"a", {4, 4, 8}}}, {.gaps = {{10, 480}}}).text(),
              HasSubstr("points='536,128 536.0,8.0 538.0,8.0 538,128'"));
}

TEST(Gaps, AreFarLongerThanTheConfiguredPauseAndTheUsualOne) {
  const std::int64_t times[] = {0, 60, 120, 300, 360, 1000, 1060};
  EXPECT_THAT(find_gaps(times, 60), ElementsAre(FieldsAre(360, 1000)));
  EXPECT_THAT(find_gaps(times, 1), ElementsAre(FieldsAre(360, 1000)));
  EXPECT_THAT(find_gaps(times, 300), IsEmpty());
  EXPECT_THAT(find_gaps(std::span{times}.first(1), 60), IsEmpty());
}

std::vector<GroupFigures> example_groups() {
  return {{.name = "<none>", .subtree_quota = 20, .place = 4},
          {.name = "a", .parent = "<none>", .quota = 4, .requested = 4, .allocated = 4, .place = 1},
          {.name = "b", .parent = "<none>", .quota = 16, .subtree_quota = 16, .place = 3},
          {.name = "b.x", .parent = "b", .quota = 10, .allocated = 20, .place = 2, .in_use = 15},
          {.name = "b.y", .parent = "b", .quota = 6, .place = 0, .in_use = 2}};
}

TEST(Branches, SumTheirGroupsAndFollowTheNegotiationOrder) {
  const std::vector<Branch> branches = branches_of(example_groups());
  EXPECT_THAT(branches[0].children, ElementsAre(2, 1));
  EXPECT_THAT(branches[2].children, ElementsAre(4, 3));
  const auto figures = [](const Branch& branch) {
    return std::tuple{branch.sums.in_use, branch.sums.quota, branch.sums.allocated, branch.starved,
                      branch.over_quota};
  };
  EXPECT_THAT(figures(branches[0]), FieldsAre(17, 20, 24, 1, 1));
  EXPECT_THAT(figures(branches[2]), FieldsAre(17, 16, 20, 0, 1));
}

const Health::Time kStart{};

TEST(Health, ListsEachProblemUntilItIsOver) {
  Health health{kStart};
  health.set_storage_problem("full");
  health.cycle_failed(kStart + seconds{5}, "no collector");
  Health::State state = health.state(kStart + seconds{7});
  EXPECT_THAT(state.problems, ElementsAre("full", "no collector"));
  EXPECT_TRUE(state.is_behind);
  EXPECT_EQ(state.figures.cycle_age, 7);
  health.cycle_succeeded(kStart + seconds{8}, {});
  state = health.state(kStart + seconds{9});
  EXPECT_THAT(state.problems, ElementsAre("full"));
  EXPECT_FALSE(state.is_behind);
  EXPECT_EQ(state.figures.cycle_age, 1);
}

TEST(Health, WaitsThreeIntervalsAndAtLeastTenMinutes) {
  Health health{kStart};
  const auto problems = [&](int after) { return health.state(kStart + seconds{after}).problems; };
  health.expect_cycles({.interval = seconds{1}});
  EXPECT_THAT(problems(600), IsEmpty());
  EXPECT_THAT(problems(601), ElementsAre("no cycle has finished for 601 s"));
  health.expect_cycles({.interval = seconds{300}});
  EXPECT_THAT(problems(900), IsEmpty());
  EXPECT_THAT(problems(901), Not(IsEmpty()));
  health.cycle_succeeded(kStart + seconds{901}, {});
  EXPECT_THAT(problems(902), IsEmpty());
}

TEST(Health, IsLostOnlyIfEveryScheddFails) {
  Health health{kStart};
  health.cycle_succeeded(kStart, {{"a", "hung"}, {"b", ""}});
  EXPECT_THAT(health.state(kStart).problems, IsEmpty());
  EXPECT_THAT(health.state(kStart).warnings, ElementsAre(ContainsRegex("schedd a .*hung")));
  health.cycle_succeeded(kStart, {{"a", "hung"}, {"b", "gone"}});
  EXPECT_THAT(health.state(kStart).problems, SizeIs(2));
  EXPECT_FALSE(health.state(kStart).figures.is_healthy);
}

OwnNames names_under(const std::string& settings) {
  return OwnNames{config::Configuration::parse("NETWORK_HOSTNAME = cm.example.org\n" + settings)};
}

TEST(OwnNames, AreAddressesAndTheNamesOfTheMachine) {
  const OwnNames names = names_under("PARLEY_HTTP_HOSTS = status.example.org:443");
  for (const char* host : {"", "127.0.0.1:9680", "[::1]:80", "[::1]", "192.0.2.1", "LocalHost:1",
                           "cm.example.org.:9680", "status.example.org"})
    EXPECT_TRUE(names.accept(host)) << host;
  for (const char* host :
       {"example.org", "localhost.example.org:9680", "127.0.0.1.example.org", "localhost:x", ".", ":80"})
    EXPECT_FALSE(names.accept(host)) << host;
  EXPECT_TRUE(names_under("PARLEY_HTTP_HOSTS = *").accept("example.org"));
}

TEST(Site, LetsMonitorsOfOtherMachinesUseAnyName) {
  Site site;
  const auto statuses = [&](const std::string& address) {
    site.reconfigure({.names = names_under("PARLEY_HTTP_ADDRESS = " + address)});
    const auto status = [&](const char* path) {
      return site.respond({path, {}, "alias.example.org"}).status;
    };
    return std::vector{status("/"), status("/metrics"), status("/healthz")};
  };
  EXPECT_THAT(statuses("127.0.0.1:9680"), ElementsAre(403, 403, 403));
  EXPECT_THAT(statuses("0.0.0.0:9680"), ElementsAre(403, 200, 200));
}

void show_example(Site& site, std::shared_ptr<cycle::Answerer> answerer) {
  site.reconfigure({.database = PARLEY_TEST_DATA "/missing.db"});
  const auto shown = std::make_shared<ShownCycle>();
  shown->report =
      std::make_shared<cycle::Report>(cycle::Report{.now = 1'800'000'000, .groups = example_groups()});
  shown->answerer = std::move(answerer);
  site.show(shown);
}

TEST(Site, ShowsTheCycleEvenWithoutItsDatabase) {
  Site site;
  show_example(site, nullptr);
  EXPECT_THAT(site.respond({"/"}).body, ContainsRegex("no such database.*name=b.x"));
  EXPECT_EQ(site.respond({"/group", {{"name", "B.x"}}}).status, 200);
  EXPECT_EQ(site.respond({"/usage"}).status, 503);
}

TEST(Site, TakesEightQuestionsAtOnceOnThreadsOfTheirOwn) {
  constexpr int kMost = 8;
  struct Slow : cycle::Answerer {
    cycle::Answer answer(const cycle::Question& /*question*/) override {
      asked.count_down();
      may_answer.wait();
      return {{"resources", cycle::Answer::array()}};
    }
    std::latch asked{kMost};
    std::latch may_answer{1};
  };
  Site site;
  const auto slow = std::make_shared<Slow>();
  show_example(site, slow);
  const auto ask = [&] { return site.respond({"/pool"}).body; };
  std::array<std::future<std::string>, kMost> open;
  for (auto& each : open) each = std::async(std::launch::async, ask);
  slow->asked.wait();
  EXPECT_THAT(ask(), HasSubstr("too many questions"));
  EXPECT_EQ(site.respond({"/"}).status, 200);
  slow->may_answer.count_down();
  for (auto& each : open) EXPECT_THAT(each.get(), HasSubstr("The pool shows no slots."));
}

TEST(Metrics, CountTheWaitsAndTheJobsOfFailedSchedds) {
  const cycle::Report report{
      .now = 10'000,
      .matches = {{.submitted = 9940}, {.submitted = 9939}, {.submitted = 0}},
      .groups = example_groups(),
      .rejections = {{.reason = cycle::Reason::ceiling}},
      .idle = {{.group = 1, .submitted = 9000}, {.group = 1, .submitted = 9900}, {.group = 2}},
      .unasked = {{.jobs = 80}, {.jobs = 5}},
      .schedd_faults = {{"good", ""}, {"hung", "timeout"}},
      .passed_limits = {{2, "", 1.5}, {2, "", 2}}};
  cycle::CycleCounts counts;
  counts.add(report);
  const std::string text = metrics_text(&report, counts);
  for (const char* line :
       {R"(match_wait_seconds_bucket{le="60"} 1)", R"(match_wait_seconds_bucket{le="300"} 2)",
        "match_wait_seconds_sum 121", "match_wait_seconds_count 2",
        R"(longest_wait_seconds{reason="ceiling"} 1000)", R"(group_longest_wait_seconds{group="a"} 1000)",
        R"(group_longest_wait_seconds{group="b"} 0)", R"(idle_jobs{reason="schedd_failed"} 85)",
        R"(schedd_failed{schedd="good"} 0)", R"(schedd_failed{schedd="hung"} 1)",
        R"(group_above_hard_quota{group="b"} 3.5)"})
    EXPECT_THAT(text, HasSubstr(fmt::format("\nparley_{}\n", line)));
}

}  // namespace
}  // namespace parley::web
