#include "classad/formats/unreadable.hpp"

#include <fmt/core.h>

#include "classad/literal_text.hpp"
#include "classad/print.hpp"

namespace parley::classad {
namespace {

constexpr std::size_t kMaxAdsNamed = 100;

/// The start of the attribute's value, in printable ASCII; empty unless that is a literal.
std::string excerpt_of(const Ad& ad, const Name& name) {
  const Expr* definition = ad.find(name);
  const auto* literal = definition != nullptr ? definition->as<Literal>() : nullptr;
  if (literal == nullptr || literal->value.is(Type::error)) return {};
  if (!literal->value.text()) return to_string(*literal);
  std::string excerpt;
  append_escaped(excerpt, literal->value.text()->substr(0, kShortLineBytes), '\\');
  return excerpt;
}

std::string label_of(const Ad& ad, std::size_t index) {
  const std::string name = excerpt_of(ad, Name{"Name"});
  const std::string cluster = excerpt_of(ad, Name{"ClusterId"});
  const std::string proc = excerpt_of(ad, Name{"ProcId"});
  if (cluster.empty() || proc.empty()) return name.empty() ? fmt::format("ad {}", index + 1) : name;
  return fmt::format("{}{}job {}.{}", name, name.empty() ? "" : ", ", cluster, proc);
}

}  // namespace

std::string note_on_attribute(std::string_view name, std::string_view cause) {
  return fmt::format("{:.80} cannot be read: {}", is_identifier(name) ? name : "an attribute", cause);
}

std::string note_on_huge_ad() {
  return "its long lines cannot be read: " + too_large("ad", kMaxAdBytes);
}

std::vector<Diagnostic> unreadable_ads(const AdFile& file) {
  std::vector<Diagnostic> found;
  std::size_t count = 0;
  for (std::size_t i = 0; i < file.ads.size(); ++i) {
    const Ad& ad = file.ads[i];
    if (is_partly_unreadable(ad) && ++count <= kMaxAdsNamed)
      found.push_back({file.place_of(i), label_of(ad, i) + ": " + excerpt_of(ad, kUnreadableNote)});
  }
  if (count > kMaxAdsNamed)
    found.push_back({{file.name}, fmt::format("{} more ads cannot be read in full", count - kMaxAdsNamed)});
  return found;
}

}  // namespace parley::classad
