#include "negotiator/match/resources.hpp"

#include <algorithm>

#include "classad/literal_text.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::match {

const Resources& ResourceCatalog::of(const Ad& slot, classad::Evaluator& evaluator) {
  const auto names = evaluator.attribute(attr::kMachineResources, slot).text().value_or("Cpus Memory Disk");
  const auto found = known_.find(names);
  return found != known_.end() ? found->second : known_.emplace(names, make(names)).first->second;
}

Resources ResourceCatalog::make(std::string_view names) {
  std::vector<Resource> list;
  std::vector<Name> own;
  std::vector<Name> requests;
  for (const std::string_view word : ascii::items(names)) {
    const auto named = [&](std::string_view prefix) {
      return Name{arena_.copy(std::string{prefix}.append(word))};
    };
    // A resource's name may begin with a digit, since it is parsed only after a prefix such as "Request".
    const bool is_name = std::ranges::all_of(word, classad::is_name_character);
    if (ascii::iequals(word, "Swap") || !is_name || std::ranges::count(own, Name{word}) != 0) continue;
    const Expr& request =
        expressions_.parse("TARGET.Request" + std::string{word}, classad::Syntax::new_strings);
    list.push_back({named(""), named("Request"), named("Consumption"), named("Child"), named("TotalSlot"),
                    named("Available"), &request});
    own.push_back(list.back().name);
    requests.push_back(list.back().request);
  }
  const auto& own_layout = classad::Layout::make(arena_, own);
  for (const Resource& resource : list) own.push_back(resource.consumption);
  return {std::move(list), &own_layout, &classad::Layout::make(arena_, requests),
          &classad::Layout::make(arena_, own)};
}

bool has_consumption_policy(const Ad& slot, const Resources& resources) {
  return slot.defines(attr::kMachineResources) &&
         std::ranges::all_of(resources.list,
                             [&](const Resource& each) { return slot.defines(each.consumption); });
}

}  // namespace parley::match
