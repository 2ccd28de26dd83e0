#include "classad/formats/json_reader.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <simdjson.h>

#include "classad/formats/json_string.hpp"
#include "classad/literal_text.hpp"

namespace parley::classad {
namespace {

namespace json = simdjson::ondemand;

static_assert(Document::kPadding >= simdjson::SIMDJSON_PADDING);

constexpr std::string_view kMarkedStart = R"("\/Expr()";

/// The object that the text starts with. simdjson cannot tell where a string is damaged, so this does.
std::string_view object_in(std::string_view text, Document& document) {
  std::size_t depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      for (++i; i < text.size() && text[i] != '"'; ++i) {
        if (text[i] == '\\') {
          ++i;
        } else if (static_cast<unsigned char>(text[i]) < ' ') {
          document.fail(&text[i], "the string lacks its closing quote, or holds a control character");
        }
      }
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && --depth == 0) {
      return text.substr(0, i + 1);
    }
  }
  document.fail(text.data(), "the ad lacks its closing '}'");
}

std::optional<Value> scalar_of(std::string_view token) {
  if (token == "null") return Value::undefined();
  // Python writes these for reals that JSON lacks.
  if (token == "NaN") return Value::real(std::numeric_limits<double>::quiet_NaN());
  if (token == "Infinity" || token == "-Infinity")
    return Value::real((token.starts_with('-') ? -1 : 1) * std::numeric_limits<double>::infinity());
  const auto value = quick_literal(token);
  // jq spells out a real such as 1.5e19, which as an integer would overflow to 0.
  const bool overflows = value && value->is(Type::integer) && value->as_integer() == 0 && token.size() > 2;
  return overflows ? real_value(token) : value;
}

}  // namespace

class JsonReader::Parser {
 public:
  explicit Parser(Document& document) : document_{&document} {}

  const Record& take_ad(std::string_view& rest) {
    at_ = rest.data();
    if (!rest.starts_with('{')) fail("expected '{', the start of an ad");
    object_ = object_in(rest, *document_);
    rest.remove_prefix(object_.size());
    const Place place = document_->place_of(object_.data());

    const Record* ad = &read(false);
    // A file may join HTCondor's output with a tool's. Requirements is never a string, so it tells which this
    // is.
    const auto is_requirements = [](std::string_view name) { return ascii::iequals(name, "Requirements"); };
    if (std::ranges::any_of(doubtful_, is_requirements)) ad = &read(true);
    if (!doubtful_.empty()) {
      document_->warn(
          {place, fmt::format("{:.80} looks like an expression, but is read as a string: {}",
                              is_identifier(doubtful_[0]) ? doubtful_[0] : "an attribute", why_doubtful_)});
    }
    return *ad;
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { document_->fail(at_, message); }

  /// If not, a tool has dropped them all, or the file needs none.
  bool file_has_marks() {
    if (!has_marks_) has_marks_ = document_->text().find(kMarkedStart) != std::string_view::npos;
    return *has_marks_;
  }

  const Record& read(bool lost_its_marks) try {
    lost_its_marks_ = lost_its_marks;
    parsed_ = object_.data();
    json::document object;
    auto problem = parser_.iterate(parsed_, object_.size(), object_.size() + Document::kPadding).get(object);
    if (problem == simdjson::UTF8_ERROR) {
      // simdjson finds the structure in a copy, and the strings are taken from the same places of the file.
      ascii_copy_.assign(object_.data(), object_.size() + Document::kPadding);
      std::ranges::replace_if(ascii_copy_, [](unsigned char c) { return c >= 0x80; }, '?');
      parsed_ = ascii_copy_.data();
      problem = parser_.iterate(parsed_, object_.size(), ascii_copy_.size()).get(object);
    }
    if (problem != simdjson::SUCCESS) throw simdjson::simdjson_error{problem};
    names_with_escapes_.clear();
    doubtful_.clear();
    return record(object.get_object(), 0);
  } catch (const simdjson::simdjson_error& error) {
    fail(std::string{"bad JSON at or after this point: "} + error.what());
  }

  [[nodiscard]] const char* in_file(const char* parsed) const { return object_.data() + (parsed - parsed_); }

  /// Valid until the next call.
  std::string_view text_of(json::raw_json_string string) {
    const char* inside = in_file(string.raw());
    at_ = inside - 1;
    const auto text = json_string_at({inside, object_.data() + object_.size()}, buffer_);
    if (!text) fail("the string has a bad escape");
    return *text;
  }

  const Record& record(json::object object, std::size_t depth) {
    std::vector<std::string_view> names;
    std::vector<const Expr*> definitions;
    for (json::field field : object) {
      std::string_view name = text_of(field.key());
      if (name.data() == buffer_.data()) name = names_with_escapes_.emplace_back(name);
      if (name.empty() || name.find('\0') != std::string_view::npos)
        fail("a name cannot be empty or hold a NUL");
      if (depth == 0) attribute_ = name;
      names.push_back(name);
      const auto read = [&] { return &expression(field.value(), depth); };
      definitions.push_back(depth == 0 ? &document_->attribute(name, read) : read());
    }
    return depth == 0 ? document_->ad(names, definitions) : document_->pool().record(names, definitions);
  }

  const Expr& expression(json::value value, std::size_t depth) {
    const std::string_view token = value.raw_json_token();
    at_ = in_file(token.data());
    document_->check_nesting(at_, depth);
    if (token.starts_with('"'))
      return string(text_of(value.get_raw_json_string()), token.starts_with(kMarkedStart));
    if (token.starts_with('{')) return record(value.get_object(), depth + 1);
    if (token.starts_with('[')) return list(value.get_array(), depth + 1);
    const auto scalar = scalar_of(ascii::trim(token));
    if (!scalar) fail("expected a JSON value");
    return document_->pool().literal(*scalar);
  }

  const Expr& list(json::array array, std::size_t depth) {
    std::vector<const Expr*> items;
    for (json::value item : array) items.push_back(&expression(item, depth));
    return document_->pool().list(items);
  }

  const Expr& string(std::string_view text, bool marked) {
    if (!looks_like_expression(text)) return document_->string(at_, text);
    const std::string_view inside =
        text.substr(kJsonExprStart.size(), text.size() - kJsonExprStart.size() - kJsonExprEnd.size());
    if (marked) return document_->embedded(at_, inside);
    if (!lost_its_marks_ && file_has_marks())
      return doubtful(text, "the file escapes the slashes of its expressions, and these are not escaped");
    try {
      return document_->pool().parse(inside, Syntax::new_strings);
    } catch (const LimitError& error) {
      throw LimitError{document_->place_of(at_), error.diagnostic().message};
    } catch (const InputError& error) {
      // Any user can submit such a string, so it must not make the file count as damaged.
      return doubtful(text, error.diagnostic().message);
    }
  }

  const Expr& doubtful(std::string_view text, std::string_view why) {
    if (doubtful_.empty()) why_doubtful_ = why;
    doubtful_.push_back(attribute_);
    return document_->string(at_, text);
  }

  Document* document_;
  json::parser parser_;
  std::optional<bool> has_marks_;
  std::string buffer_;
  std::string ascii_copy_;

  // Of the ad being read.
  std::string_view object_;
  const char* parsed_ = nullptr;  ///< What simdjson reads: `object_`, or `ascii_copy_`.
  const char* at_ = nullptr;      ///< The latest name or value.
  std::string_view attribute_;
  std::deque<std::string> names_with_escapes_;
  bool lost_its_marks_ = false;
  std::vector<std::string_view> doubtful_;  ///< The attributes with a string that may be an expression.
  std::string why_doubtful_;                ///< Of the first.
};

JsonReader::JsonReader(Document& document) : parser_{std::make_unique<Parser>(document)} {}
JsonReader::~JsonReader() = default;

const Record& JsonReader::take_ad(std::string_view& rest) {
  return parser_->take_ad(rest);
}

}  // namespace parley::classad
