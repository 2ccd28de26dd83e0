#include "config/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "classad/ascii.hpp"

namespace parley::config {
namespace {

std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> nearest_word(std::string_view typed, std::span<const std::string_view> words,
                                             std::size_t max_edits) {
  const std::string lowered = ascii::lower(typed);
  std::optional<std::string_view> nearest;
  std::size_t fewest = max_edits + 1;
  for (const std::string_view word : words) {
    if (std::max(word.size(), typed.size()) - std::min(word.size(), typed.size()) >= fewest) continue;
    if (const std::size_t edits = edit_distance(lowered, ascii::lower(word)); edits < fewest) {
      fewest = edits;
      nearest = word;
    }
  }
  return nearest;
}

}  // namespace parley::config
