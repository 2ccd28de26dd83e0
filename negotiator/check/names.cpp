#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "config/constant.hpp"
#include "config/knobs.hpp"
#include "config/macro_table.hpp"
#include "config/spelling.hpp"
#include "negotiator/check/parts.hpp"

namespace parley::check {
namespace {

using config::Configuration;
using config::Knob;
using Words = std::vector<std::string>;

/// A name of this length may be two edits from its knob. A shorter name would then match by chance.
constexpr std::size_t kLongName = 16;

/// All of HTCondor's levels of access, not only those at which the negotiator has commands.
const Words& access_levels() {
  static const Words levels{"ADMINISTRATOR",
                            "ADVERTISE_MASTER",
                            "ADVERTISE_SCHEDD",
                            "ADVERTISE_STARTD",
                            "ALLOW",
                            "CLIENT",
                            "CONFIG",
                            "DAEMON",
                            "DEFAULT",
                            "NEGOTIATOR",
                            "OWNER",
                            "READ",
                            "SOAP",
                            "WRITE"};
  return levels;
}

std::string_view prefix_of(const Knob& family) {
  return family.name.substr(0, family.name.find('<'));
}

bool is_for_levels(const Knob& knob) {
  return knob.name.find("<level>") != std::string_view::npos;
}

std::optional<std::string> nearest(std::string_view typed, const Words& words, std::size_t max_edits) {
  const std::vector<std::string_view> views{words.begin(), words.end()};
  const auto word = config::nearest_word(typed, views, max_edits);
  return word ? std::optional<std::string>{*word} : std::nullopt;
}

std::vector<std::string_view> sorted_parts(std::string_view name) {
  auto parts = ascii::items(name, "_");
  std::ranges::sort(parts, ascii::ILess{});
  return parts;
}

/// Finds the knob that an unknown name was meant to be.
class Speller {
 public:
  Speller(const Configuration& configuration, const Words& groups) {
    for (const config::KnobSection& section : config::knob_sections()) {
      for (const Knob& knob : section.knobs) {
        // It is for other daemons to say how their knobs are spelt.
        if (knob.readers != config::Readers::negotiator) continue;
        if (prefix_of(knob) == knob.name) knobs_.emplace_back(knob.name);
        if (knob.name.ends_with("<group>")) add_members(knob, groups, group_knobs_);
        if (is_for_levels(knob)) add_members(knob, access_levels(), knobs_);
        if (knob.name.ends_with('>') && prefix_of(knob).size() >= kLongName)
          prefixes_.emplace_back(prefix_of(knob));
      }
    }
    group_knobs_.insert(group_knobs_.end(), knobs_.begin(), knobs_.end());
    // Of two knobs that are equally near, the one that is not set yet was more likely meant.
    std::ranges::sort(group_knobs_, {}, [&](const std::string& knob) {
      return std::pair{configuration.assignment_of(knob) != nullptr, std::string_view{knob}};
    });
  }

  [[nodiscard]] std::optional<std::string> correct(std::string_view name) const {
    const bool is_for_groups =
        nearest(name.substr(0, 5), {"GROUP"}, 2) || ascii::istarts_with(name, "PARLEY_GROUP");
    // Outside a group's name, a dot means that the name has another daemon's prefix.
    if (!is_for_groups && name.find('.') != std::string_view::npos) return std::nullopt;
    const Words& knobs = is_for_groups ? group_knobs_ : knobs_;
    auto meant = nearest(name, knobs, name.size() < kLongName ? 1 : 2);
    if (meant && (name.size() >= kLongName || ascii::upper(name[0]) == meant->front())) return meant;
    const auto parts = sorted_parts(name);
    const auto shuffled = std::ranges::find_if(knobs, [&](const std::string& knob) {
      return knob.size() == name.size() && std::ranges::equal(sorted_parts(knob), parts, ascii::iequals);
    });
    return shuffled != knobs.end() ? *shuffled : correct_prefix(name);
  }

 private:
  static void add_members(const Knob& family, const Words& members, Words& knobs) {
    const std::string_view suffix = family.name.substr(family.name.find('>') + 1);
    for (const std::string& member : members)
      knobs.push_back(fmt::format("{}{}{}", prefix_of(family), member, suffix));
  }

  [[nodiscard]] std::optional<std::string> correct_prefix(std::string_view name) const {
    for (auto at = name.find('_'); at != std::string_view::npos; at = name.find('_', at + 1)) {
      const auto prefix = nearest(name.substr(0, at + 1), prefixes_, 1);
      if (prefix && !ascii::istarts_with(name, *prefix)) return *prefix + std::string{name.substr(at + 1)};
    }
    return std::nullopt;
  }

  Words knobs_;
  Words group_knobs_;  ///< The knobs of each listed group, and all of knobs_.
  Words prefixes_;
};

/// The groups of this negotiator and of any other that shares the configuration.
Words listed_groups(const Configuration& knobs) {
  Words groups = knobs.list("GROUP_NAMES");
  for (const std::string& name : knobs.names()) {
    if (!ascii::upper(name).ends_with(".GROUP_NAMES")) continue;
    try {
      std::ranges::copy(knobs.list(name), std::back_inserter(groups));
    } catch (const InputError&) {
      continue;  // The other negotiator reports its own bad list.
    }
  }
  return groups;
}

/// Whether a local name has its own GROUP_NAMES, while `knob` is shared with the other negotiators.
bool is_for_other_negotiator(const Configuration& knobs, std::string_view knob) {
  assert(knobs.assignment_of(knob) != nullptr);
  const config::Macro* list = knobs.assignment_of("GROUP_NAMES");
  return list != nullptr && list->name.find('.') != std::string::npos &&
         !ascii::istarts_with(list->name, "NEGOTIATOR.") &&
         knobs.assignment_of(knob)->name.size() == knob.size();
}

std::optional<std::string> nearest_group(std::string_view typed, const Words& groups) {
  const auto fuller = std::ranges::find_if(groups, [&](const std::string& group) {
    const std::string lowered = ascii::lower(group);
    return lowered.ends_with('.' + ascii::lower(typed)) || lowered.ends_with('_' + ascii::lower(typed));
  });
  return fuller != groups.end() ? *fuller : nearest(typed, groups, typed.size() / 3);
}

void check_group_knob(Inspection& inspection, const std::string& name, const Knob& family,
                      const Words& groups, const Speller& speller) {
  const std::string prefix{prefix_of(family)};
  const std::string group = name.substr(prefix.size());
  const auto is_it = [&](std::string_view listed) { return ascii::iequals(listed, group); };
  if (std::ranges::any_of(groups, is_it) || is_for_other_negotiator(inspection.original(), name)) return;
  // GROUP_QUOTA_DYNAMC_a reads as the quota of a group DYNAMC_a.
  if (const auto meant = speller.correct(name); meant && config::find_knob(*meant) != &family) {
    warn_of_misspelling(inspection, name, *meant);
    return;
  }
  const auto meant = nearest_group(group, groups);
  inspection.warn_instead(name,
                          fmt::format("{} has no effect, because {} is not in GROUP_NAMES", name, group),
                          fmt::format("{}, or add {} to GROUP_NAMES",
                                      meant ? "rename it to " + prefix + *meant : "remove it", group));
}

/// A family such as ALLOW_<level> takes in any level, and so hides a misspelt one.
void check_level_knob(Inspection& inspection, const std::string& name, const Knob& family) {
  const std::string_view prefix = prefix_of(family);
  std::string_view suffix = family.name.substr(family.name.find('>') + 1);
  std::string_view typed =
      std::string_view{name}.substr(prefix.size(), name.size() - prefix.size() - suffix.size());
  if (constexpr std::string_view kOwn = "_NEGOTIATOR";
      suffix.empty() && ascii::upper(typed).ends_with(kOwn)) {
    suffix = kOwn;
    typed.remove_suffix(kOwn.size());
  }
  const auto level = ascii::iequals(typed, "ADMIN")
                         ? "ADMINISTRATOR"
                         : nearest(typed, access_levels(), typed.size() < 8 ? 1 : 2);
  if (level && !ascii::iequals(*level, typed))
    warn_of_misspelling(inspection, name, fmt::format("{}{}{}", prefix, *level, suffix));
}

/// The concurrency limit that a name with a numeric value may misspell: MATLAB_LIMIT for MATLAB_LIMT.
std::optional<std::string> limit_meant(const Configuration& knobs, const std::string& name) {
  const auto last = name.rfind('_');
  if (last == std::string::npos || !config::plain_number<double>(knobs.raw(name))) return std::nullopt;
  if (ascii::iequals(name.substr(last), "_LIMITS")) return std::nullopt;  // HTCondor has several such knobs.
  const auto word = nearest(name.substr(last + 1), {"LIMIT"}, 1);
  return word ? std::optional{name.substr(0, last + 1) + *word} : std::nullopt;
}

void check_unknown(Inspection& inspection, const std::string& name, const Speller& speller) {
  std::optional<std::string> meant = "PARLEY_" + name;
  if (config::find_knob(*meant) == nullptr) meant = speller.correct(name);
  if (!meant) meant = limit_meant(inspection.original(), name);
  if (meant) {
    warn_of_misspelling(inspection, name, *meant);
  } else if (ascii::istarts_with(name, "PARLEY_") && name.find('.') == std::string::npos) {
    inspection.warn(name, fmt::format("{} is not a knob of this version of Parley", name),
                    "remove it, or find the right name in parley-knobs(5)");
  }
}

}  // namespace

void warn_of_misspelling(Inspection& inspection, const std::string& name, const std::string& meant) {
  inspection.warn(name, fmt::format("{} is not a knob, so it has no effect", name), "rename it to " + meant);
}

void check_names(Inspection& inspection, const NameSet& meant_as_knobs) {
  inspection.attempt([&](const Configuration& knobs) {
    const Words groups = listed_groups(knobs);
    const Speller speller{knobs, groups};
    const bool knows_groups =
        !inspection.was_refused("GROUP_NAMES") && !has_quoted_item(inspection.original(), "GROUP_NAMES");
    for (const std::string& name : meant_as_knobs) {
      const Knob* knob = config::find_knob(name);
      if (knobs.raw(name).empty()) continue;
      if (knob == nullptr) {
        check_unknown(inspection, name, speller);
      } else if (is_for_levels(*knob)) {
        check_level_knob(inspection, name, *knob);
      } else if (knob->name.ends_with("<group>") && knows_groups) {
        check_group_knob(inspection, name, *knob, groups, speller);
      }
    }
  });
}

}  // namespace parley::check
