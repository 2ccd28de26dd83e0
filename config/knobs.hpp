#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace parley::config {

enum class KnobType : std::uint8_t { boolean, integer, size, real, expression, list, text };

/// Which of HTCondor's programs read a knob.
enum class Readers : std::uint8_t { negotiator, daemons, daemons_and_tools };

struct Range {
  double min = std::numeric_limits<double>::lowest();
  double max = std::numeric_limits<double>::max();
};

struct Knob {
  std::string_view name;  ///< A family's name holds a placeholder: GROUP_QUOTA_<group>.
  KnobType type = KnobType::text;
  std::string_view default_value{};  ///< Unexpanded. It is empty if there is none.
  std::string_view description{};
  Range range{};
  std::string_view former_name{};
  std::string_view why_ignored{};         ///< Empty for a knob that has effect.
  std::string_view acts_as{};             ///< For an ignored knob, the value that describes what Parley does.
  Readers readers = Readers::negotiator;  ///< For an ignored knob.
};

struct KnobSection {
  std::string_view title;
  std::span<const Knob> knobs;
};

/// The table of knobs, in the manual's order.
[[nodiscard]] std::span<const KnobSection> knob_sections();

/// The knob of exactly this name, in any case, or null.
[[nodiscard]] const Knob* find_named_knob(std::string_view name);
/// The knob that has or had this name, or else the family that the name belongs to, or null.
[[nodiscard]] const Knob* find_knob(std::string_view name);

/// The title of its section of the table.
[[nodiscard]] std::string_view section_of(const Knob& knob);

}  // namespace parley::config
