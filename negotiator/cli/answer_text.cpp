#include "negotiator/cli/answer_text.hpp"

#include <fmt/core.h>

#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/answers/answer_words.hpp"

namespace parley::cli {
namespace {

using cycle::Answer;
using cycle::text_at;
using About = cycle::Question::About;

std::string bullets_text(const cycle::Bullets& bullets) {
  std::string text = bullets.items.empty() ? "" : fmt::format("\n{}\n", bullets.heading);
  for (const std::string& item : bullets.items) text += paragraph("  - ", item);
  return text;
}

std::string job_text(const Answer& answer) {
  const std::string submitter = text_at(answer, "submitter");
  const cycle::JobWords words = cycle::job_words(answer);
  std::string text =
      paragraph("", fmt::format("Job {}{}{}: {}", text_at(answer, "job"), submitter.empty() ? "" : " of ",
                                submitter, text_at(answer, "reason"))) +
      "\n";
  for (const std::string& sentence : words.sentences) text += paragraph("", sentence);
  for (const cycle::Bullets& each : words.obstacles) text += bullets_text(each);
  if (!words.funnel.empty()) text += "\n  Slots  Left after\n";
  for (const auto& [slots, stage, test, facts] : words.funnel) {
    const std::string lead = fmt::format("{:7}  {:5}  ", slots, stage);
    text += paragraph(lead, test);
    if (!facts.empty()) text += paragraph(std::string(lead.size() + 2, ' '), "(" + facts + ")");
  }
  for (const cycle::Bullets& each : words.advice) text += bullets_text(each);
  return text;
}

std::string step_text(const cycle::Step& step) {
  return paragraph(fmt::format("{:10} {:>8}  ", step.word, step.value), step.detail);
}

std::string steps_text(const std::vector<cycle::Step>& steps) {
  std::string text;
  for (const cycle::Step& step : steps) text += step_text(step);
  return text;
}

std::string group_text(const Answer& answer) {
  std::string text =
      paragraph("Group ", text_at(answer, "group")) + "\n" + steps_text(cycle::group_steps(answer));
  for (const Answer& partition : cycle::list_at(answer, "partitions"))
    text += "\n" + paragraph("In partition ", text_at(partition, "name")) + "\n" +
            steps_text(cycle::group_steps(partition));
  return text;
}

std::string tally_text(const Answer& answer) {
  return fmt::format("Idle jobs: {}  Matched by this cycle: {}\n", answer.at("idle_jobs").dump(),
                     answer.at("matched").dump());
}

std::string idle_jobs_text(const Answer& answer) {
  Table table{{{"Reason", Table::Align::left}, {"Jobs"}, {"Such as"}, {"Meaning", Table::Align::left}}};
  for (const Answer& each : answer.at("reasons"))
    table.add_row(
        {text_at(each, "reason"), each.at("jobs").dump(), text_at(each, "example"), text_at(each, "detail")});
  return tally_text(answer) + (answer.at("reasons").empty() ? "" : "\n" + table.text());
}

std::string submitter_text(const Answer& answer) {
  std::string text = paragraph(
      "Submitter ", fmt::format("{}, of group {}", text_at(answer, "submitter"), text_at(answer, "group")));
  text += "\n" + steps_text(cycle::submitter_steps(answer)) + "\n" + tally_text(answer);
  for (const Answer& each : answer.at("reasons")) {
    text += step_text({"idle", each.at("jobs").dump(),
                       fmt::format("by {}, such as job {}: {}", text_at(each, "reason"),
                                   text_at(each, "example"), text_at(each, "example_detail"))});
  }
  return text;
}

std::string pool_text(const Answer& answer) {
  if (answer.at("resources").empty()) return "The pool shows no slots.\n";
  Table table{{{"Resource", Table::Align::left}, {"Total"}, {"In use"}, {"Just matched"}, {"Idle"}}};
  std::string causes;
  for (const cycle::ResourceWords& each : cycle::pool_words(answer)) {
    table.add_row({each.heading, number_text(each.total), number_text(each.in_use),
                   number_text(each.just_matched), number_text(each.idle)});
    causes += bullets_text(each.causes);
  }
  return table.text() + causes;
}

std::string body_text(About about, const Answer& answer) {
  switch (about) {
    case About::job:
      return job_text(answer);
    case About::group:
      return group_text(answer);
    case About::submitter:
      return submitter_text(answer);
    case About::pool:
      return pool_text(answer);
    default:
      return idle_jobs_text(answer);
  }
}

}  // namespace

std::string answer_text(About about, const Answer& answer) {
  std::vector<std::string> notes = answer.value("notes", std::vector<std::string>{});
  if (answer.contains("negotiator")) {
    notes.push_back(fmt::format("Negotiator {} answered, from its cycle of {}", text_at(answer, "negotiator"),
                                time_text(answer.at("time"))));
  }
  std::string text = body_text(about, answer) + (notes.empty() ? "" : "\n");
  for (const std::string& note : notes) text += paragraph("", note + ".");
  return text;
}

}  // namespace parley::cli
