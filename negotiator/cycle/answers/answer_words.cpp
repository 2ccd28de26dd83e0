#include "negotiator/cycle/answers/answer_words.hpp"

#include <cmath>

#include <fmt/core.h>

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/cycle/report/units.hpp"

namespace parley::cycle {
namespace {

std::string number_at(const Answer& object, const char* key) {
  return number_text(object.at(key).is_null() ? 0 : object.at(key).get<double>());
}

/// "4: 3 in use and 1 matched in this cycle".
std::string with_parts(const std::string& text, const Answer& use) {
  return use.at("total") > 0 ? text + ": " + text_at(use, "detail") : text;
}

void add_group_limits(const Answer& answer, std::vector<Step>& steps) {
  const auto held = [](const Answer& limit) {
    return with_parts(number_at(limit.at("use"), "total"), limit.at("use"));
  };
  for (const Answer& quota : answer.at("hard_quotas")) {
    steps.push_back({"quota", number_at(quota, "limit"),
                     fmt::format("binds all of group {}{}{}, which holds {}", text_at(quota, "group"),
                                 quota.contains("partition") ? " in partition " : "",
                                 text_at(quota, "partition"), held(quota))});
  }
  for (const Answer& cap : list_at(answer, "caps")) {
    steps.push_back({"cap", number_at(cap, "limit"),
                     fmt::format("binds the {} of all of group {}, which holds {}",
                                 resource_text(text_at(cap, "resource")), text_at(cap, "group"), held(cap))});
  }
}

}  // namespace

std::string text_at(const Answer& object, const char* key) {
  return object.value(key, "");
}

Answer list_at(const Answer& object, const char* key) {
  return object.value(key, Answer::array());
}

JobWords job_words(const Answer& answer) {
  JobWords words{.sentences = {text_at(answer, "detail") + "."}};
  Bullets others{"What else holds it", {}};
  const Answer& obstacles = answer.at("obstacles");
  for (std::size_t i = 1; i < obstacles.size(); ++i) {
    const Answer& each = obstacles[i];
    others.items.push_back(fmt::format("{}: {}{}", text_at(each, "reason"),
                                       each.at("hidden") == true ? "once the above is lifted, " : "",
                                       text_at(each, "detail")));
  }
  Bullets partitions{"In the partitions that suit it", {}};
  for (const Answer& each : list_at(answer, "partitions")) {
    const std::string name = text_at(each, "name");
    if (each.at("reason") == "matched") {
      words.sentences.push_back(fmt::format("The slot is in partition {}.", name));
    } else {
      partitions.items.push_back(
          fmt::format("{}: {}: {}", name, text_at(each, "reason"), text_at(each, "detail")));
    }
  }
  words.obstacles = {others, partitions};
  for (const Answer& step : answer.at("funnel")) {
    words.funnel.push_back(
        {step.at("slots"), text_at(step, "stage"), text_at(step, "text"), text_at(step, "facts")});
    if (step.at("slots") == 0) break;
  }
  words.advice = {{"What would help", answer.at("suggestions")},
                  {"What would help, but was not seen to start it", answer.at("partial_suggestions")}};
  return words;
}

std::vector<Step> group_steps(const Answer& answer) {
  std::vector<Step> steps;
  for (const Answer& step : answer.at("steps"))
    steps.push_back({text_at(step, "step"), number_at(step, "value"), text_at(step, "detail")});
  return steps;
}

std::vector<Step> submitter_steps(const Answer& answer) {
  std::vector<Step> steps;
  steps.push_back({"priority", number_at(answer, "priority"),
                   fmt::format("is its recent use of {} times its factor of {}; lower is better",
                               number_at(answer, "real_priority"), number_at(answer, "factor"))});
  if (const Answer& share = answer.at("share"); !share.is_null()) {
    steps.push_back(
        {"share", number_at(share, "weight"),
         fmt::format("is {}% of what it shares with other submitters; it can have more if they leave some",
                     number_text(100 * share.at("fraction").get<double>()))});
  }
  steps.push_back({"use", number_at(answer.at("use"), "total"),
                   with_parts("counts against its limits", answer.at("use"))});
  if (!answer.at("ceiling").is_null())
    steps.push_back({"ceiling", number_at(answer, "ceiling"), "is the most that it may use"});
  if (answer.at("floor") > 0)
    steps.push_back({"floor", number_at(answer, "floor"), "is what it gets before its group's others"});
  add_group_limits(answer, steps);
  for (const Answer& partition : list_at(answer, "partitions")) {
    const Answer& share = partition.at("share");
    steps.push_back(
        {"use", number_at(partition.at("use"), "total"),
         fmt::format("is what it holds in partition {}{}", text_at(partition, "name"),
                     share.is_null() ? "" : ", where its share is " + number_at(share, "weight"))});
  }
  return steps;
}

std::vector<ResourceWords> pool_words(const Answer& answer) {
  std::vector<ResourceWords> all;
  for (const Answer& resource : answer.at("resources")) {
    const std::string name = text_at(resource, "name");
    const Unit unit = readable_unit(name);
    const auto shown = [&](double amount) { return std::round(amount * unit.size * 10) / 10; };
    ResourceWords& words = all.emplace_back(ResourceWords{
        .name = name,
        .heading = name + std::string{unit.name},
        .total = shown(resource.at("total")),
        .in_use = shown(resource.at("in_use")),
        .just_matched = shown(resource.at("pending").get<double>() + resource.at("matched").get<double>()),
        .idle = shown(resource.at("idle")),
        .causes = {fmt::format("Idle {}", resource_text(name)), {}},
        .codes = {}});
    // Disk is nearly always in plenty, and its causes are those of the cores.
    if (name == "disk") continue;
    for (const Answer& cause : resource.at("causes")) {
      words.causes.items.push_back(text_at(cause, "detail"));
      words.codes.push_back(text_at(cause, "cause"));
    }
  }
  return all;
}

}  // namespace parley::cycle
