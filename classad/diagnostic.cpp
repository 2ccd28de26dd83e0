#include "classad/diagnostic.hpp"

#include <utility>

namespace parley {

std::string to_string(const Place& place) {
  std::string text = place.file;
  for (const std::size_t number : {place.line, place.column}) {
    if (number == 0) break;
    text += (text.empty() ? "" : ":") + std::to_string(number);
  }
  return text;
}

std::string to_string(const Diagnostic& diagnostic) {
  const std::string place = to_string(diagnostic.place);
  return place.empty() ? diagnostic.message : place + ": " + diagnostic.message;
}

InputError::InputError(Place place, std::string message)
    : std::runtime_error{to_string(Diagnostic{place, message})},
      diagnostic_{std::move(place), std::move(message)} {}

}  // namespace parley
