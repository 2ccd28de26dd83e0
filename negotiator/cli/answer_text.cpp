#include "negotiator/cli/answer_text.hpp"

#include <cmath>

#include <fmt/core.h>

#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/cycle/report/units.hpp"

namespace parley::cli {
namespace {

using cycle::Answer;
using About = cycle::Question::About;

std::string text_at(const Answer& object, const char* key) {
  return object.value(key, "");
}

std::string number_at(const Answer& object, const char* key) {
  return number_text(object.at(key).is_null() ? 0 : object.at(key).get<double>());
}

/// An earlier parleyd sends no such list, and a pool without partitions has none.
Answer list_at(const Answer& object, const char* key) {
  return object.value(key, Answer::array());
}

std::string bullets(std::string_view heading, const std::vector<std::string>& items) {
  std::string text = items.empty() ? "" : fmt::format("\n{}\n", heading);
  for (const std::string& item : items) text += paragraph("  - ", item);
  return text;
}

std::string job_text(const Answer& answer) {
  const std::string submitter = text_at(answer, "submitter");
  std::string text =
      paragraph("", fmt::format("Job {}{}{}: {}", text_at(answer, "job"), submitter.empty() ? "" : " of ",
                                submitter, text_at(answer, "reason")));
  text += "\n" + paragraph("", text_at(answer, "detail") + ".");

  std::vector<std::string> others;
  const Answer& obstacles = answer.at("obstacles");
  for (std::size_t i = 1; i < obstacles.size(); ++i) {
    const Answer& each = obstacles[i];
    others.push_back(fmt::format("{}: {}{}", text_at(each, "reason"),
                                 each.at("hidden") == true ? "once the above is lifted, " : "",
                                 text_at(each, "detail")));
  }
  text += bullets("What else holds it", others);
  std::vector<std::string> partitions;
  for (const Answer& each : list_at(answer, "partitions")) {
    const std::string name = text_at(each, "name");
    if (each.at("reason") == "matched") {
      text += paragraph("", fmt::format("The slot is in partition {}.", name));
    } else {
      partitions.push_back(fmt::format("{}: {}: {}", name, text_at(each, "reason"), text_at(each, "detail")));
    }
  }
  text += bullets("In the partitions that suit it", partitions);

  if (!answer.at("funnel").empty()) text += "\n  Slots  Left after\n";
  for (const Answer& step : answer.at("funnel")) {
    const std::string lead =
        fmt::format("{:7}  {:5}  ", step.at("slots").get<std::size_t>(), text_at(step, "stage"));
    text += paragraph(lead, text_at(step, "text"));
    if (const std::string facts = text_at(step, "facts"); !facts.empty())
      text += paragraph(std::string(lead.size() + 2, ' '), "(" + facts + ")");
    if (step.at("slots") == 0) break;
  }
  return text + bullets("What would help", answer.at("suggestions")) +
         bullets("What would help, but was not seen to start it", answer.at("partial_suggestions"));
}

std::string step_text(std::string_view step, std::string_view value, std::string_view detail) {
  return paragraph(fmt::format("{:10} {:>8}  ", step, value), detail);
}

std::string steps_text(const Answer& steps) {
  std::string text;
  for (const Answer& step : steps)
    text += step_text(text_at(step, "step"), number_at(step, "value"), text_at(step, "detail"));
  return text;
}

std::string group_text(const Answer& answer) {
  std::string text = paragraph("Group ", text_at(answer, "group")) + "\n" + steps_text(answer.at("steps"));
  for (const Answer& partition : list_at(answer, "partitions"))
    text += "\n" + paragraph("In partition ", text_at(partition, "name")) + "\n" +
            steps_text(partition.at("steps"));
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
  const auto parts = [](const Answer& use) {
    return use.at("total") > 0 ? ": " + text_at(use, "detail") : "";
  };
  std::string text = paragraph("Submitter ", fmt::format("{}, of group {}", text_at(answer, "submitter"),
                                                         text_at(answer, "group"))) +
                     "\n";
  text += step_text("priority", number_at(answer, "priority"),
                    fmt::format("is its recent use of {} times its factor of {}; lower is better",
                                number_at(answer, "real_priority"), number_at(answer, "factor")));
  if (const Answer& share = answer.at("share"); !share.is_null()) {
    text += step_text(
        "share", number_at(share, "weight"),
        fmt::format("is {}% of what it shares with other submitters; it can have more if they leave some",
                    number_text(100 * share.at("fraction").get<double>())));
  }
  text += step_text("use", number_at(answer.at("use"), "total"),
                    "counts against its limits" + parts(answer.at("use")));
  if (!answer.at("ceiling").is_null())
    text += step_text("ceiling", number_at(answer, "ceiling"), "is the most that it may use");
  if (answer.at("floor") > 0)
    text += step_text("floor", number_at(answer, "floor"), "is what it gets before its group's others");
  for (const Answer& quota : answer.at("hard_quotas")) {
    text += step_text(
        "quota", number_at(quota, "limit"),
        fmt::format("binds all of group {}{}{}, which holds {}{}", text_at(quota, "group"),
                    quota.contains("partition") ? " in partition " : "", text_at(quota, "partition"),
                    number_at(quota.at("use"), "total"), parts(quota.at("use"))));
  }
  for (const Answer& cap : list_at(answer, "caps")) {
    text += step_text("cap", number_at(cap, "limit"),
                      fmt::format("binds the {} of all of group {}, which holds {}{}",
                                  cycle::resource_text(text_at(cap, "resource")), text_at(cap, "group"),
                                  number_at(cap.at("use"), "total"), parts(cap.at("use"))));
  }
  for (const Answer& partition : list_at(answer, "partitions")) {
    const Answer& share = partition.at("share");
    text +=
        step_text("use", number_at(partition.at("use"), "total"),
                  fmt::format("is what it holds in partition {}{}", text_at(partition, "name"),
                              share.is_null() ? "" : ", where its share is " + number_at(share, "weight")));
  }
  text += "\n" + tally_text(answer);
  for (const Answer& each : answer.at("reasons")) {
    text += step_text("idle", each.at("jobs").dump(),
                      fmt::format("by {}, such as job {}: {}", text_at(each, "reason"),
                                  text_at(each, "example"), text_at(each, "example_detail")));
  }
  return text;
}

std::string pool_text(const Answer& answer) {
  if (answer.at("resources").empty()) return "The pool shows no slots.\n";
  Table table{{{"Resource", Table::Align::left}, {"Total"}, {"In use"}, {"Just matched"}, {"Idle"}}};
  std::string causes;
  for (const Answer& resource : answer.at("resources")) {
    const std::string name = text_at(resource, "name");
    const cycle::Unit unit = cycle::readable_unit(name);
    const auto cell = [&](double amount) { return number_text(std::round(amount * unit.size * 10) / 10); };
    table.add_row({name + std::string{unit.name}, cell(resource.at("total")), cell(resource.at("in_use")),
                   cell(resource.at("pending").get<double>() + resource.at("matched").get<double>()),
                   cell(resource.at("idle"))});
    std::vector<std::string> details;
    for (const Answer& cause : resource.at("causes")) details.push_back(text_at(cause, "detail"));
    // Disk is nearly always in plenty, and its causes are those of the cores.
    if (name != "disk") causes += bullets(fmt::format("Idle {}", cycle::resource_text(name)), details);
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
