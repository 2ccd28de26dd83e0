#include <utility>

#include <fmt/format.h>
#include <boost/unordered/unordered_flat_map.hpp>
#include <nlohmann/json.hpp>

#include "config/partitions.hpp"
#include "negotiator/cycle/report/group_json.hpp"
#include "negotiator/cycle/report/report.hpp"

namespace parley::cycle {
namespace {

std::string dump(const nlohmann::ordered_json& value, int indent = -1) {
  return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

// A cycle can make a million matches out of far fewer names, so each name is quoted once and no tree is
// built.
void append_matches(std::string& out, const std::vector<Report::Match>& matches) {
  boost::unordered_flat_map<const char*, std::string> cache;
  const auto append = [&](std::string_view label, std::string_view text) {
    std::string& quoted = cache[text.data()];
    if (quoted.empty()) quoted = dump(text);
    out.append(label).append(quoted);
  };
  std::string_view separator = "\n";
  for (const Report::Match& match : matches) {
    fmt::format_to(std::back_inserter(out), R"({}    {{"job": "{}.{}")", std::exchange(separator, ",\n"),
                   match.cluster, match.proc);
    if (!match.schedd.empty()) append(R"(, "schedd": )", match.schedd);
    append(R"(, "submitter": )", match.submitter);
    append(R"(, "group": )", match.group);
    append(R"(, "slot": )", match.slot);
    append(R"(, "partition": )", match.partition.empty() ? config::kDefaultPartition : match.partition);
    if (match.preempts.empty()) {
      out += R"(, "preempts": null)";
    } else {
      append(R"(, "preempts": )", match.preempts);
    }
    out += R"(, "victims": [)";
    for (std::size_t i = 0; i < match.victims.size(); ++i) append(i == 0 ? "" : ", ", match.victims[i]);
    out += "]}";
  }
  if (!matches.empty()) out += "\n  ";
}

nlohmann::ordered_json reservations_json(const std::vector<Reservation>& reservations) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [submitter, group, job, start, weight, amounts] : reservations) {
    list.push_back({{"job", fmt::format("{}.{}", job.cluster, job.proc)},
                    {"submitter", submitter},
                    {"group", group},
                    {"slot", job.slot},
                    {"created", job.since},
                    {"expires", job.expires},
                    {"start", start ? nlohmann::ordered_json(*start) : nullptr}});
    if (!job.schedd.empty()) list.back()["schedd"] = job.schedd;
  }
  return list;
}

}  // namespace

std::string to_json(const Report& report) {
  nlohmann::ordered_json rest;
  add_groups(rest, report.groups);
  add_partitions(rest, report.partitions);
  rest["reservations"] = reservations_json(report.reservations);
  rest["policy"] = {{"version", report.policy.version},
                    {"fair_share", report.policy.fair_share},
                    {"preemption", report.policy.preemption}};
  rest["now"] = report.now;
  rest["slots"] = report.slots;
  rest["idle_jobs"] = report.idle_jobs;
  for (std::size_t reason = 0; reason < kReasons; ++reason) {
    rest["idle_by_reason"][std::string{code_of(static_cast<Reason>(reason))}] = report.idle_by_reason[reason];
  }
  rest["request_classes"] = report.request_classes;
  rest["divisive_attribute"] = nullptr;
  if (!report.divisive_attribute.empty()) rest["divisive_attribute"] = report.divisive_attribute;
  rest["warnings"] = report.warnings;
  rest["seconds"] = {{"read", report.seconds.read},
                     {"negotiate", report.seconds.negotiate},
                     {"commit", report.seconds.commit}};
  for (const auto& [name, seconds] : report.phases) rest["phase_seconds"][std::string{name}] = seconds;

  std::string out = "{\n  \"matches\": [";
  append_matches(out, report.matches);
  return out.append("],").append(dump(rest, 2), 1).append("\n");
}

}  // namespace parley::cycle
