#include "config/knobs.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "classad/ascii.hpp"

namespace parley::config {
namespace {

struct Family {
  std::string_view prefix;
  std::string_view suffix;
  const Knob* knob;

  [[nodiscard]] bool includes(std::string_view name) const {
    return name.size() > prefix.size() + suffix.size() && ascii::istarts_with(name, prefix) &&
           ascii::iequals(name.substr(name.size() - suffix.size()), suffix);
  }
};

struct Index {
  std::map<std::string_view, const Knob*, ascii::ILess> by_name;
  std::vector<Family> families;  ///< Longest prefix first: GROUP_QUOTA_DYNAMIC_ before GROUP_QUOTA_.
};

Index build_index() {
  Index index;
  for (const KnobSection& section : knob_sections()) {
    for (const Knob& knob : section.knobs) {
      if (const auto open = knob.name.find('<'); open != std::string_view::npos) {
        index.families.push_back(
            {knob.name.substr(0, open), knob.name.substr(knob.name.find('>') + 1), &knob});
      } else {
        index.by_name.emplace(knob.name, &knob);
      }
      if (!knob.former_name.empty()) index.by_name.emplace(knob.former_name, &knob);
    }
  }
  std::ranges::sort(index.families, std::greater{}, [](const Family& f) { return f.prefix.size(); });
  return index;
}

const Index& knob_index() {
  static const Index index = build_index();
  return index;
}

}  // namespace

const Knob* find_named_knob(std::string_view name) {
  const auto& by_name = knob_index().by_name;
  const auto found = by_name.find(name);
  return found != by_name.end() && ascii::iequals(found->second->name, name) ? found->second : nullptr;
}

const Knob* find_knob(std::string_view name) {
  const Index& index = knob_index();
  if (const auto found = index.by_name.find(name); found != index.by_name.end()) return found->second;
  const auto family = std::ranges::find_if(index.families, [&](const Family& f) { return f.includes(name); });
  return family == index.families.end() ? nullptr : family->knob;
}

std::string_view section_of(const Knob& knob) {
  const auto has_it = [&](const KnobSection& section) {
    return std::ranges::count(section.knobs, knob.name, &Knob::name) > 0;
  };
  return std::ranges::find_if(knob_sections(), has_it)->title;
}

}  // namespace parley::config
