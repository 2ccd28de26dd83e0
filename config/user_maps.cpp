#include "config/user_maps.hpp"

#include <fmt/core.h>

#include "config/limits.hpp"
#include "config/source.hpp"

namespace parley::config {
namespace {

constexpr std::string_view kNamesKnob = "NEGOTIATOR_CLASSAD_USER_MAP_NAMES";

void add_file(classad::UserMaps& maps, std::string_view name, const std::string& path,
              const Place& knob) try {
  maps.add(name, read_file(path), {path, 1});
} catch (const Refusal& refusal) {
  throw InputError{knob, fmt::format("user map {}: {}", name, refusal.what())};
}

}  // namespace

classad::UserMaps load_user_maps(const Configuration& configuration) {
  const auto place_of = [&](std::string_view knob) { return configuration.place_of(knob).value_or(Place{}); };
  classad::UserMaps maps;
  for (const std::string& name : configuration.list(kNamesKnob)) {
    const std::string file_knob = "CLASSAD_USER_MAPFILE_" + name;
    const std::string data_knob = "CLASSAD_USER_MAPDATA_" + name;
    if (const auto path = configuration.text(file_knob)) {
      add_file(maps, name, *path, place_of(file_knob));
    } else if (const auto text = configuration.text(data_knob)) {
      // The value has lost its blank lines and comments, so lines are counted within it.
      maps.add(name, *text, {fmt::format("{}: {}", to_string(place_of(data_knob)), data_knob), 1});
    }
  }
  return maps;
}

}  // namespace parley::config
