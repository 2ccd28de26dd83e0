#include "negotiator/match/dictionary.hpp"

#include <bit>

#include "classad/print.hpp"

namespace parley::match {
namespace {

using classad::Type;

// Tags beyond those of Type.
constexpr std::uint64_t kAbandoned = 0x100;
constexpr std::uint64_t kExpression = 0x101;

}  // namespace

void Dictionary::append(Key& key, const classad::Value& value, bool abandoned) {
  auto tag = abandoned ? kAbandoned : static_cast<std::uint64_t>(value.type());
  std::uint64_t content = 0;
  switch (value.type()) {
    case Type::undefined:
    case Type::error:
      break;
    case Type::abstime:
      tag |= static_cast<std::uint64_t>(value.zone_offset()) << 32;
      [[fallthrough]];
    case Type::boolean:
    case Type::integer:
      content = static_cast<std::uint64_t>(value.as_integer());
      break;
    case Type::real:
    case Type::reltime:
      content = std::bit_cast<std::uint64_t>(value.as_real());
      break;
    case Type::string:
      content = code(value.as_string());
      break;
    case Type::list:
    case Type::ad:
      content = code(classad::to_string(value));
      break;
  }
  key.push_back(tag);
  key.push_back(content);
}

void Dictionary::append(Key& key, const classad::Expr* definition) {
  if (const auto* literal = definition != nullptr ? definition->as<classad::Literal>() : nullptr) {
    append(key, literal->value);
  } else {
    key.push_back(kExpression);
    key.push_back(address(definition));
  }
}

void Dictionary::append(Key& key, const classad::Name& name) {
  auto found = name_codes_.find(name);
  if (found == name_codes_.end())
    found = name_codes_.emplace(classad::Name{texts_.copy(name.spelling())}, name_codes_.size()).first;
  key.push_back(found->second);
}

std::uint64_t Dictionary::code(std::string_view text) {
  const auto found = codes_.find(text);
  return found != codes_.end() ? found->second
                               : codes_.emplace(texts_.copy(text), codes_.size()).first->second;
}

}  // namespace parley::match
