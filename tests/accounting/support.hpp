#pragma once

#include <string_view>
#include <vector>

#include "accounting/groups/group_tree.hpp"

namespace parley::accounting {

inline GroupTree tree_of(std::string_view configuration) {
  std::vector<Diagnostic> warnings;
  return {config::Configuration::parse(configuration), warnings};
}

}  // namespace parley::accounting
