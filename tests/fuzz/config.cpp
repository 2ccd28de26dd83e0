// A configuration, and after a form feed the text that it includes: each of its macros is read as its type.
#include <cstdlib>
#include <tuple>

#include "config/configuration.hpp"
#include "config/knobs.hpp"
#include "config/user_maps.hpp"
#include "tests/fuzz/memory_host.hpp"
#include "tests/fuzz/target.hpp"

namespace parley::fuzz {
namespace {

using namespace config;

void read_macro(const Configuration& configuration, const std::string& name) {
  const Knob* knob = find_knob(name);
  const auto require_in_range = [&](double number) {
    require(number >= knob->range.min && number <= knob->range.max, "a knob is within its range", name);
  };
  classad::ExprPool pool;
  switch (knob == nullptr ? KnobType::list : knob->type) {
    case KnobType::boolean:
      std::ignore = configuration.optional_boolean(name);
      break;
    case KnobType::integer:
    case KnobType::size:
      require_in_range(static_cast<double>(configuration.integer(name)));
      break;
    case KnobType::real:
      require_in_range(configuration.real(name));
      break;
    case KnobType::expression:
      std::ignore = configuration.expression(name, pool);
      break;
    case KnobType::list:
    case KnobType::text:
      std::ignore = configuration.list(name);
      break;
  }
}

}  // namespace

void try_input(std::string_view input) try {
  clearenv();  // $ENV() must not make a fault depend on who runs this.
  const std::size_t split = input.find('\f');
  included_text = split == std::string_view::npos ? "" : input.substr(split + 1);
  const Configuration configuration = Configuration::parse(input.substr(0, split));
  for (const std::string& name : configuration.names()) read_macro(configuration, name);
  std::ignore = configuration.extensions();
  const classad::UserMaps maps = load_user_maps(configuration);
  for (const std::string& name : configuration.list("NEGOTIATOR_CLASSAD_USER_MAP_NAMES")) {
    std::ignore = maps.look_up(name, "lab_ada");
  }
} catch (const InputError& error) {
  require(*error.what() != '\0', "a refusal says something");
}

}  // namespace parley::fuzz
