#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "negotiator/cycle/model/held.hpp"

// The phrases that answers share. Resources are named in lower case.
namespace parley::cycle {

/// "15,800" or "7.5".
[[nodiscard]] std::string figure_text(double number);
/// A short form for a cell: "12", "7.5", "956.16", "15937" or "3.4e+38".
[[nodiscard]] std::string number_text(double number);
/// "1 slot" or "1,200 slots".
[[nodiscard]] std::string count_text(std::uint64_t count, std::string_view noun);
/// "8 cores", "4,000 MB of memory" or "1 GPU".
[[nodiscard]] std::string amount_text(std::string_view resource, double amount);
/// "cores", "memory" or "GPUs".
[[nodiscard]] std::string_view resource_text(std::string_view resource);
/// "a, b and c".
[[nodiscard]] std::string list_text(std::span<const std::string> items);
/// "8 in use and 1 matched in this cycle".
[[nodiscard]] std::string parts_text(const Held& held);

}  // namespace parley::cycle
