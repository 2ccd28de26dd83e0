#include "negotiator/html/html.hpp"

#include <fmt/format.h>

#include <cmath>

#include "negotiator/process/format_time.hpp"
#include "negotiator/process/printable.hpp"
#include "negotiator/process/utf8.hpp"

namespace parley::web {

std::string Html::printed(std::string_view text) {
  std::string escaped;
  for (const char c : printable(as_utf8(text))) {
    if (std::string_view{R"(&<>"')"}.find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return escaped;
}

std::string figure(double number) {
  if (number >= 100 && number < 1e15) return fmt::format("{}", fmt::group_digits(std::llround(number)));
  return fmt::format("{:.3g}", std::abs(number) < 1e-4 ? 0 : number);
}

std::string time_text(std::int64_t time, const char* pattern) {
  return format_time(time, pattern, false);
}

}  // namespace parley::web
