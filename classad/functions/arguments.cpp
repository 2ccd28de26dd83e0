#include "classad/functions/arguments.hpp"

#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "classad/print.hpp"
#include "classad/time_text.hpp"

namespace parley::classad {
namespace {

constexpr std::uint64_t kStepsToPrint = 30;

}  // namespace

Value Arguments::to_text(Value value) const {
  switch (value.type()) {
    case Type::undefined:
    case Type::error:
    case Type::string:
      return value;
    case Type::boolean:
      return Value::string(value.as_boolean() ? "true" : "false");
    case Type::integer: {
      const fmt::format_int digits{value.as_integer()};
      return keep({digits.data(), digits.size()});
    }
    case Type::abstime:
      evaluation_->charge(kStepsToPrint);
      return keep(abstime_text(value.as_integer(), value.zone_offset()));
    case Type::reltime:
      evaluation_->charge(kStepsToPrint);
      return keep(reltime_text(std::trunc(value.as_real())));
    case Type::list:
    case Type::ad:
      evaluation_->hold(value);
      break;
    default:
      break;
  }
  return evaluation_->charge(kStepsToPrint) ? keep(to_condor_string(value)) : Value::error();
}

std::optional<double> Arguments::to_real(Value value) const {
  if (value.is(Type::abstime)) return static_cast<double>(value.as_integer());
  if (value.is(Type::reltime)) return std::trunc(value.as_real());
  if (!value.is(Type::string)) return value.number();
  TextBuilder terminated{*evaluation_};
  if (!evaluation_->charge(8) || !terminated.add(value.as_string()) || !terminated.add('\0'))
    return std::nullopt;
  const char* start = terminated.text().data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  char* end = nullptr;
  const double number = std::strtod(start, &end);
  return end != start ? std::optional{number} : std::nullopt;
}

Value Arguments::keep(std::string_view text) const {
  return evaluation_->reserve(text.size()) ? Value::string(evaluation_->scratch().copy(text))
                                           : Value::error();
}

}  // namespace parley::classad
