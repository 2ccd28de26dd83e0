#include "negotiator/pool/query/live_configuration.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "config/deciding_knobs.hpp"

namespace parley::pool {
namespace {

using config::Configuration;
using config::KnobValues;

/// The schedds read these, so the negotiator's values are no better than this machine's.
void keep_own_job_weights(const KnobValues& own, KnobValues& values) {
  for (const auto& [name, value] : own) {
    if (name == "SCHEDD_USE_SLOT_WEIGHT" || name == "SCHEDD_SLOT_WEIGHT") values.try_emplace(name, value);
  }
}

bool is_readable_file(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_regular_file(path, error) && std::ifstream{path}.is_open();
}

/// A negotiator tells only the name of a map's file. Returns what stands in for it.
std::string replace_map_file(const std::string& map, const KnobValues& own, KnobValues& values) {
  const auto value = [](const KnobValues& knobs, const std::string& name) {
    const auto found = knobs.find(name);
    return found != knobs.end() ? found->second : "";
  };
  const std::string file_knob = "CLASSAD_USER_MAPFILE_" + map;
  const std::string data_knob = "CLASSAD_USER_MAPDATA_" + map;
  for (const std::string& path : {value(values, file_knob), value(own, file_knob)}) {
    if (!is_readable_file(path)) continue;
    values[file_knob] = path;
    return "this machine's " + path;
  }
  values.erase(file_knob);
  const std::string& data = values[data_knob] = value(own, data_knob);
  return data.empty() ? "a map that maps nobody" : "this machine's " + data_knob;
}

void warn_of_differences(const Configuration& own, const Configuration& running,
                         const std::string& negotiator, std::vector<std::string>& warnings) {
  constexpr std::size_t kMaxNamed = 10;
  std::vector<std::string> names = deciding_differences(own, running);
  if (running.list("GROUP_NAMES").empty())
    std::erase_if(names, [](const std::string& name) { return ascii::iequals(name, "GROUP_SORT_EXPR"); });
  if (names.empty()) return;
  const std::string more =
      names.size() > kMaxNamed ? fmt::format(" and {} more", names.size() - kMaxNamed) : "";
  names.resize(std::min(names.size(), kMaxNamed));
  warnings.push_back(
      fmt::format("the answer rests on the configuration that you named, but negotiator {} runs with other "
                  "values of {}{}",
                  negotiator, fmt::join(names, ", "), more));
}

}  // namespace

Configuration live_configuration(const Configuration& own, const RunningKnobs& running, KnobSource source,
                                 std::vector<std::string>& warnings) {
  std::ranges::copy(running.warnings, std::back_inserter(warnings));
  const std::string place = "negotiator " + running.negotiator;
  const KnobValues own_values = deciding_knobs(own);
  KnobValues values = deciding_knobs(running.configuration);
  keep_own_job_weights(own_values, values);
  if (source == KnobSource::own_configuration) {
    warn_of_differences(own, Configuration{}.with_values(values, place), running.negotiator, warnings);
    return own;
  }
  for (const std::string& map : running.configuration.list("NEGOTIATOR_CLASSAD_USER_MAP_NAMES")) {
    const auto file = running.configuration.text("CLASSAD_USER_MAPFILE_" + map);
    if (!file) continue;
    warnings.push_back(fmt::format(
        "{} reads user map {} from its file {}, which cannot be asked for; the answer rests on {}", place,
        map, *file, replace_map_file(map, own_values, values)));
  }
  return deciding_as(own, Configuration{}.with_values(values, place), place);
}

}  // namespace parley::pool
