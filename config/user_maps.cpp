#include "config/user_maps.hpp"

#include <fmt/core.h>

#include <utility>

#include "config/limits.hpp"
#include "config/source.hpp"

namespace parley::config {
namespace {

constexpr std::string_view kNamesKnob = "NEGOTIATOR_CLASSAD_USER_MAP_NAMES";

/// Returns false if the map's knob for a file is not set.
bool add_from_file(classad::UserMaps& maps, const std::string& name, const Configuration& configuration) {
  const std::string knob = "CLASSAD_USER_MAPFILE_" + name;
  const auto path = configuration.text(knob);
  if (!path) return false;
  try {
    maps.add(name, read_file(*path), {*path, 1});
  } catch (const Refusal& refusal) {
    throw InputError{configuration.diagnostic(knob, fmt::format("user map {}: {}", name, refusal.what()))};
  }
  return true;
}

void add_from_text(classad::UserMaps& maps, const std::string& name, const Configuration& configuration) {
  const std::string knob = "CLASSAD_USER_MAPDATA_" + name;
  const auto text = configuration.text(knob);
  if (!text) return;
  // The value has lost its blank lines and comments, so lines are counted within it: "file:3:1: KNOB:2".
  const Place start{to_string(configuration.diagnostic(knob, knob)), 1};
  try {
    maps.add(name, *text, start);
  } catch (const InputError& error) {
    Diagnostic refusal = error.diagnostic();
    refusal.knob = knob;
    throw InputError{std::move(refusal)};
  }
}

}  // namespace

classad::UserMaps load_user_maps(const Configuration& configuration) {
  classad::UserMaps maps;
  for (const std::string& name : configuration.list(kNamesKnob)) {
    if (!add_from_file(maps, name, configuration)) add_from_text(maps, name, configuration);
  }
  return maps;
}

}  // namespace parley::config
