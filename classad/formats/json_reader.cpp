#include "classad/formats/json_reader.hpp"

#include <string>
#include <vector>

#include <simdjson.h>

#include "classad/literal_text.hpp"

namespace parley::classad {
namespace {

namespace json = simdjson::ondemand;

static_assert(Document::kPadding >= simdjson::SIMDJSON_PADDING);

constexpr std::string_view kMarkedStart = R"("\/Expr()";
constexpr std::string_view kExprStart = "/Expr(";
constexpr std::string_view kExprEnd = ")/";

/// The length of the object that the text starts with; 0 if it does not end.
std::size_t object_length(std::string_view text) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\') ++i;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && --depth == 0) {
      return i + 1;
    }
  }
  return 0;
}

bool looks_like_expression(std::string_view text) {
  return text.starts_with(kExprStart) && text.ends_with(kExprEnd);
}

}  // namespace

class JsonReader::Parser {
 public:
  explicit Parser(Document& document) : document_{&document} {}

  const Record& take_ad(std::string_view& rest) {
    at_ = rest.data();
    if (!rest.starts_with('{')) fail("expected '{', the start of an ad");
    const std::size_t length = object_length(rest);
    if (length == 0) fail("the ad lacks its closing '}'");
    try {
      json::document object = parser_.iterate(rest.data(), length, rest.size() + Document::kPadding);
      const Record& ad = record(object.get_object(), 0);
      rest.remove_prefix(length);
      return ad;
    } catch (const simdjson::simdjson_error& error) {
      fail(std::string{"bad JSON at or after this point: "} + error.what());
    }
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { document_->fail(at_, message); }

  const Record& record(json::object object, std::size_t depth) {
    std::vector<std::string_view> names;
    std::vector<const Expr*> definitions;
    for (json::field field : object) {
      const std::string_view name = field.unescaped_key();
      names.push_back(name);
      const auto read = [&] { return &expression(field.value(), depth); };
      definitions.push_back(depth == 0 ? &document_->attribute(name, read) : read());
      if (name.empty() || name.find('\0') != std::string_view::npos)
        fail("a name cannot be empty or hold a NUL");
      if (ascii::iequals(name, "Requirements")) refuse_lost_mark(*definitions.back());
    }
    return depth == 0 ? document_->ad(names, definitions) : document_->pool().record(names, definitions);
  }

  // Tools such as jq drop the backslash that marks an expression, and then nothing would ever match.
  void refuse_lost_mark(const Expr& requirements) const {
    const auto* literal = requirements.as<Literal>();
    if (literal != nullptr && looks_like_expression(literal->value.text().value_or(""))) {
      fail(R"(Requirements is a string: a tool that rewrote this file turned "\/Expr(" into "/Expr(")");
    }
  }

  const Expr& expression(json::value value, std::size_t depth) {
    const std::string_view token = ascii::trim(value.raw_json_token());
    at_ = token.data();
    document_->check_nesting(at_, depth);
    if (token.starts_with('"')) return string(value.get_string(), token.starts_with(kMarkedStart));
    if (token.starts_with('{')) return record(value.get_object(), depth + 1);
    if (token.starts_with('[')) return list(value.get_array(), depth + 1);
    const auto scalar = token == "null" ? Value::undefined() : quick_literal(token);
    if (!scalar) fail("expected a JSON value");
    return document_->pool().literal(*scalar);
  }

  const Expr& list(json::array array, std::size_t depth) {
    std::vector<const Expr*> items;
    for (json::value item : array) items.push_back(&expression(item, depth));
    return document_->pool().list(items);
  }

  const Expr& string(std::string_view text, bool marked) {
    if (!marked || !looks_like_expression(text)) return document_->string(at_, text);
    text.remove_prefix(kExprStart.size());
    text.remove_suffix(kExprEnd.size());
    return document_->embedded(at_, text);
  }

  Document* document_;
  json::parser parser_;
  const char* at_ = nullptr;  ///< The latest value.
};

JsonReader::JsonReader(Document& document) : parser_{std::make_unique<Parser>(document)} {}
JsonReader::~JsonReader() = default;

const Record& JsonReader::take_ad(std::string_view& rest) {
  return parser_->take_ad(rest);
}

}  // namespace parley::classad
