#include "config/deciding_knobs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classad/literal_text.hpp"
#include "config/expander.hpp"
#include "config/knob_effects.hpp"
#include "config/knobs.hpp"
#include "config/partitions.hpp"
#include "config/reference.hpp"

namespace parley::config {
namespace {

std::string text_of(std::string_view name, const Configuration& configuration) {
  return std::string{ascii::trim(configuration.text(name).value_or(""))};
}

bool reads_the_same(const Knob& knob, std::string_view name, const Configuration& one,
                    const Configuration& other) {
  if (!knob.former_name.empty()) name = knob.name;
  switch (knob.type) {
    case KnobType::boolean:
      return one.optional_boolean(name) == other.optional_boolean(name);
    case KnobType::integer:
    case KnobType::size:
      return one.optional_integer(name) == other.optional_integer(name);
    case KnobType::real:
      return one.optional_real(name) == other.optional_real(name);
    case KnobType::expression: {
      classad::ExprPool pool;
      return one.expression(name, pool) == other.expression(name, pool);
    }
    case KnobType::list:
      return one.list(name) == other.list(name);
    case KnobType::text:
      break;
  }
  return false;
}

std::vector<std::string> readable_partition_names(const Configuration& configuration) try {
  return partition_names(configuration);
} catch (const InputError&) {
  return {};  // Whoever reads the list refuses it.
}

/// The knobs that a partition sets, or that get another value from the macros that it sets.
KnobValues knobs_of_partitions(const Configuration& configuration) {
  KnobValues values;
  for (const std::string& partition : readable_partition_names(configuration)) {
    const Configuration view = configuration.for_partition(partition);
    for (const std::string& name : view.names()) {
      try {
        if (!may_differ_by_partition(name)) continue;
        const bool inherits = partition == kDefaultPartition || !is_quota_knob(name);
        if (overrides(view, partition, name) ||
            (inherits && text_of(name, view) != text_of(name, configuration)))
          values.emplace(fmt::format("{}.{}", partition, name), text_of(name, view));
      } catch (const InputError&) {
        continue;  // Whoever reads the knob refuses it.
      }
    }
  }
  return values;
}

KnobValues plain_deciding_knobs(const Configuration& configuration) {
  KnobValues values;
  const auto add = [&](const std::string& name) {
    try {
      if (configuration.assignment_of(name) != nullptr) values.emplace(name, text_of(name, configuration));
    } catch (const InputError&) {
      return;  // Whoever reads the knob refuses it.
    }
  };
  for (const std::string& name : configuration.names()) {
    if (is_deciding_knob(name)) add(name);
  }
  if (const auto listed = values.find("NEGOTIATOR_MATCH_EXPRS"); listed != values.end())
    std::ranges::for_each(match_macros(listed->second), add);
  return values;
}

std::vector<std::string> plain_differences(const Configuration& one, const Configuration& other) {
  KnobValues either = plain_deciding_knobs(one);
  either.merge(plain_deciding_knobs(other));
  std::vector<std::string> names;
  for (const auto& [name, value] : either) {
    if (!has_same_value(name, one, other)) names.push_back(name);
  }
  return names;
}

Configuration plainly_deciding_as(Configuration own, const Configuration& other, const std::string& source) {
  const KnobValues wanted = plain_deciding_knobs(other);
  std::vector<std::string> unset;
  for (const auto& [name, value] : plain_deciding_knobs(own)) {
    if (!wanted.contains(name)) unset.push_back(name);
  }
  own = own.without(unset);
  // A change can reach a knob that was right, if that refers to it.
  for (KnobValues left = wanted;;) {
    KnobValues changes;
    for (const std::string& name : plain_differences(own, other)) changes.insert(left.extract(name));
    if (changes.empty()) return own;
    own = own.with_values(changes, source);
  }
}

}  // namespace

bool is_deciding_knob(std::string_view name) {
  return name.find_first_not_of(kNameCharacters) == std::string_view::npos &&
         !ascii::istarts_with(name, "NEGOTIATOR.") && effect_of(name).decides;
}

std::vector<std::string> match_macros(std::string_view match_exprs) {
  std::vector<std::string> names;
  for (const std::string_view name : ascii::items(match_exprs)) {
    if (classad::is_identifier(name) && find_knob(name) == nullptr) names.emplace_back(name);
  }
  return names;
}

KnobValues deciding_knobs(const Configuration& configuration) {
  KnobValues values = plain_deciding_knobs(configuration);
  values.merge(knobs_of_partitions(configuration));
  return values;
}

bool has_same_value(std::string_view name, const Configuration& one, const Configuration& other) try {
  const Knob* knob = find_knob(name);
  return text_of(name, one) == text_of(name, other) ||
         (knob != nullptr && reads_the_same(*knob, name, one, other));
} catch (const InputError&) {
  return false;
}

std::vector<std::string> deciding_differences(const Configuration& one, const Configuration& other) {
  std::vector<std::string> names = plain_differences(one, other);
  KnobValues of_one = knobs_of_partitions(one);
  for (const auto& [name, value] : knobs_of_partitions(other)) {
    if (const auto same = of_one.extract(name); !same || same.mapped() != value) names.push_back(name);
  }
  for (const auto& [name, value] : of_one) names.push_back(name);
  std::ranges::sort(names, ascii::ILess{});
  return names;
}

Configuration deciding_as(Configuration own, const Configuration& other, const std::string& source) {
  own = plainly_deciding_as(std::move(own), other, source);
  const KnobValues wanted = knobs_of_partitions(other);
  if (knobs_of_partitions(own) == wanted) return own;
  std::vector<std::string> prefixed = own.names();
  std::erase_if(prefixed, [&](const std::string& name) { return !knob_of_partition(name, own); });
  return own.without(prefixed).with_values(wanted, source);
}

std::string file_text(const KnobValues& values) {
  std::string text;
  for (const auto& [name, value] : values) {
    std::string lines;
    const std::string literal = as_literal(value);
    for (std::string_view line : ascii::items(literal, "\n")) {
      // A final backslash would join the next line.
      line = line.substr(0, line.find_last_not_of(std::string{ascii::kBlanks} + '\\') + 1);
      lines.append(lines.empty() ? "" : "\n").append(line);
    }
    std::string tag = "end";
    while (lines.find('@' + tag) != std::string::npos) tag += '_';
    text += lines.find('\n') == std::string::npos ? fmt::format("{} = {}\n", name, lines)
                                                  : fmt::format("{0} @={1}\n{2}\n@{1}\n", name, tag, lines);
  }
  return text;
}

}  // namespace parley::config
