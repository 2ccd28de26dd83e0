#include "negotiator/html/html.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <ctime>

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

std::string time_text(std::int64_t time, const char* pattern, bool in_utc) {
  const std::time_t seconds = time;
  std::tm parts{};
  if ((in_utc ? gmtime_r : localtime_r)(&seconds, &parts) == nullptr) return std::to_string(time);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, &parts)};
}

}  // namespace parley::web
