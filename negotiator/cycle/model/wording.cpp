#include "negotiator/cycle/model/wording.hpp"

#include <vector>

#include <fmt/format.h>

namespace parley::cycle {

std::string figure_text(double number) {
  const bool is_whole = std::abs(number) < 1e15 && (number == std::floor(number) || number >= 1e5);
  return is_whole && number >= 0 ? fmt::format("{}", fmt::group_digits(std::llround(number)))
                                 : fmt::format("{:.6g}", number);
}

std::string number_text(double number) {
  const double size = std::abs(number);
  if (size >= 1e8 || (size > 0 && size < 0.01)) return fmt::format("{:.2g}", number);
  const double scale = size < 1000 ? 100 : 1;
  return fmt::format("{}", std::round(number * scale) / scale);
}

std::string count_text(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

std::string amount_text(std::string_view resource, double amount) {
  const std::string figure = figure_text(amount);
  if (resource == "cpus") return figure + (amount == 1 ? " core" : " cores");
  if (resource == "gpus") return figure + (amount == 1 ? " GPU" : " GPUs");
  if (resource == "memory") return figure + " MB of memory";
  if (resource == "disk") return figure + " KB of disk";
  return fmt::format("{} {}", figure, resource);
}

std::string_view resource_text(std::string_view resource) {
  if (resource == "cpus") return "cores";
  return resource == "gpus" ? "GPUs" : resource;
}

std::string list_text(std::span<const std::string> items) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

std::string parts_text(const Held& held) {
  std::vector<std::string> parts;
  for (const auto& [amount, words] : {std::pair{held.in_use(), "in use"},
                                      {held.pending, "held for earlier matches that the ads do not show yet"},
                                      {held.matched, "matched in this cycle"},
                                      {held.blocked, "blocked by those matches until the next cycle"},
                                      {held.reserved, "reserved for waiting jobs"}}) {
    if (amount > 0) parts.push_back(fmt::format("{} {}", figure_text(amount), words));
  }
  return list_text(parts);
}

}  // namespace parley::cycle
