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
  std::string text = to_string(diagnostic.place);
  if (!text.empty()) text += ": ";
  text += diagnostic.message;
  if (!diagnostic.fix.empty()) text += "; " + diagnostic.fix;
  return text;
}

InputError::InputError(Diagnostic diagnostic)
    : std::runtime_error{to_string(diagnostic)}, diagnostic_{std::move(diagnostic)} {}

InputError::InputError(Place place, std::string message)
    : InputError{Diagnostic{std::move(place), std::move(message)}} {}

}  // namespace parley
