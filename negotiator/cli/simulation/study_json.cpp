#include <fstream>
#include <system_error>

#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/simulation/study.hpp"

namespace parley::cli {
namespace {

Json figures_json(const simulation::Figures& figures) {
  const auto wait = [&](double simulation::Waits::* which) {
    return figures.waits ? Json(*figures.waits.*which) : Json();
  };
  Json json{{"name", figures.name},
            {"jobs", figures.jobs},
            {"finished", figures.finished},
            {"weight_seconds", figures.weight_seconds},
            {"mean_use", figures.mean_use},
            {"peak_use", figures.peak_use},
            {"mean_wait", wait(&simulation::Waits::mean)},
            {"median_wait", wait(&simulation::Waits::median)},
            {"p95_wait", wait(&simulation::Waits::p95)},
            {"runs_cut_short", figures.runs_cut_short},
            {"lost_core_seconds", figures.lost_core_seconds}};
  if (figures.quota) json["quota"] = *figures.quota;
  return json;
}

Json remarks_json(const simulation::Remarks& remarks,
                  const std::function<bool(simulation::Cause)>& is_wanted) {
  Json list = Json::array();
  for (const auto& [cause, remark] : remarks) {
    if (is_wanted(cause))
      list.push_back({{"cause", code_of(cause)}, {"jobs", remark.jobs}, {"examples", remark.examples}});
  }
  return list;
}

Json side_json(const Study::Side& side) {
  const simulation::Summary& summary = side.summary;
  Json json = figures_json(summary.all);
  json["name"] = side.label;
  json["makespan"] = summary.makespan;
  json["idle_cores"] = summary.idle_cores;
  json["idle_gpus"] = summary.idle_gpus;
  if (side.run != nullptr) {
    json["cycles"] = side.run->cycles;
    json["starts"] = side.run->stays.size();
    json["matched_starts"] = side.run->matched_starts;
    json["unfinished"] = remarks_json(side.run->unfinished, [](simulation::Cause /*cause*/) { return true; });
  }
  for (const auto& [key, list] : {std::pair{"groups", &summary.groups},
                                  {"submitters", &summary.submitters},
                                  {"sizes", &summary.sizes}}) {
    json[key] = Json::array();
    for (const simulation::Figures& figures : *list) json[key].push_back(figures_json(figures));
  }
  return json;
}

}  // namespace

void print_study_json(const Study& study) {
  Json json{{"runs", Json::array()},
            {"recorded", nullptr},
            {"left_out", remarks_json(study.history.remarks, simulation::leaves_out)},
            {"assumed", remarks_json(study.history.remarks, std::not_fn(simulation::leaves_out))},
            {"notes", study.notes}};
  for (const Study::Side& side : study.sides) {
    if (side.run != nullptr) {
      json["runs"].push_back(side_json(side));
    } else {
      json["recorded"] = side_json(side);
    }
  }
  print_json(json);
}

void write_starts(const Study& study, const std::filesystem::path& path) {
  const simulation::Workload& workload = study.history.workload;
  std::ofstream file{path};
  for (const Study::Side& side : study.sides) {
    if (side.run == nullptr) continue;
    for (const simulation::Stay& stay : side.run->stays) {
      const simulation::Job& job = workload.jobs[stay.job];
      const Json line{{"run", side.label},
                      {"job", workload.name_of(job)},
                      {"submitter", workload.queues[job.queue].submitter},
                      {"slot", study.machines.all()[stay.machine].name},
                      {"submitted", job.submitted},
                      {"start", stay.start},
                      {"end", stay.end},
                      {"cut_short", stay.is_cut_short}};
      file << line.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
    }
  }
  if (!file.flush()) throw std::system_error{errno, std::generic_category(), "cannot write " + path.string()};
}

}  // namespace parley::cli
