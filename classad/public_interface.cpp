#include <algorithm>
#include <ctime>
#include <utility>

#include "classad/evaluator.hpp"
#include "classad/formats/ad_file.hpp"
#include "classad/formats/ad_writer.hpp"
#include "classad/include/parley/classad.hpp"
#include "classad/print.hpp"

namespace parley::inline v1 {
namespace {

struct ParsedFile {
  classad::ExprPool pool;
  classad::AdFile file;
};

struct Attribute {
  std::string name;
  Expression definition;
};

template <typename Work>
auto with_public_errors(const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    const Place& place = error.diagnostic().place;
    throw Error{error.what(), place.line, place.column};
  }
}

void refuse_null_byte(std::string_view text, const std::string& what) {
  if (text.find('\0') != std::string_view::npos) throw Error{what + " cannot hold a null byte", 0, 0};
}

classad::Evaluator evaluator_at_present() {
  return classad::Evaluator{{.now = std::time(nullptr)}};
}

// The public numbers are fixed and the private ones are not, so neither enum is cast to the other.
Value::Type public_type(classad::Type type) {
  switch (type) {
    case classad::Type::undefined:
      return Value::Type::undefined;
    case classad::Type::boolean:
      return Value::Type::boolean;
    case classad::Type::integer:
      return Value::Type::integer;
    case classad::Type::real:
      return Value::Type::real;
    case classad::Type::string:
      return Value::Type::string;
    case classad::Type::abstime:
      return Value::Type::abstime;
    case classad::Type::reltime:
      return Value::Type::reltime;
    case classad::Type::list:
      return Value::Type::list;
    case classad::Type::ad:
      return Value::Type::ad;
    case classad::Type::error:
      break;
  }
  return Value::Type::error;
}

classad::AdFormat private_format(AdFormat format) {
  switch (format) {
    case AdFormat::long_lines:
      return classad::AdFormat::long_lines;
    case AdFormat::new_syntax:
      return classad::AdFormat::new_syntax;
    case AdFormat::json:
      return classad::AdFormat::json;
    case AdFormat::jsonl:
      return classad::AdFormat::jsonl;
    case AdFormat::xml:
      return classad::AdFormat::xml;
  }
  throw Error{"unknown format of ads", 0, 0};
}

}  // namespace

struct Value::State {
  Type type;
  classad::Value scalar;  ///< Undefined for a string, a list or an ad, which would be borrowed.
  std::string text;       ///< A string's bytes, or a list or an ad as it is printed.
};

struct Expression::State {
  std::shared_ptr<const classad::ExprPool> pool;
  const classad::Expr* tree;
};

/// The attributes that were set, laid over the ad that was read, if any.
struct ClassAd::State {
  std::shared_ptr<const ParsedFile> source;
  const classad::Ad* read = nullptr;
  std::vector<Attribute> added;
  std::optional<classad::Arena> arena;
  classad::Ad whole;
};

/// Converts between the public types and the private ones.
class Internals {
 public:
  static const classad::Expr& tree(const Expression& expression) { return *expression.state_->tree; }
  static const classad::Ad& ad(const ClassAd& ad) { return ad.state_->whole; }

  static Expression expression(std::shared_ptr<const classad::ExprPool> pool, const classad::Expr& tree) {
    return Expression{std::make_shared<Expression::State>(Expression::State{std::move(pool), &tree})};
  }

  static Expression literal(classad::Value value) {
    const auto pool = std::make_shared<classad::ExprPool>();
    return expression(pool, pool->literal(value));
  }

  static Value evaluate(const Expression& expression, const ClassAd& my, const classad::Ad* target) {
    classad::Evaluator evaluator = evaluator_at_present();
    const classad::Value value = evaluator.evaluate(tree(expression), ad(my), target);
    const auto state = std::make_shared<Value::State>();
    state->type = public_type(value.type());
    if (value.is(classad::Type::string)) {
      state->text = value.as_string();
    } else if (value.is(classad::Type::list) || value.is(classad::Type::ad)) {
      state->text = classad::to_string(value);
    } else {
      state->scalar = value;
    }
    return Value{state};
  }

  template <typename Reader>
  static std::vector<ClassAd> read(const Reader& reader) {
    return with_public_errors([&] {
      const auto source = std::make_shared<ParsedFile>();
      source->file = reader(source->pool);
      std::vector<ClassAd> ads;
      for (const classad::Ad& ad : source->file.ads) {
        // The long format parses on first use, which would make an evaluation throw.
        for (const classad::Name& name : classad::names_of(ad)) static_cast<void>(ad.find(name));
        ads.emplace_back().state_ = std::make_shared<ClassAd::State>(ClassAd::State{source, &ad, {}, {}, ad});
      }
      return ads;
    });
  }
};

Error::Error(const std::string& message, std::size_t line, std::size_t column)
    : std::runtime_error{message}, line_{line}, column_{column} {}

std::size_t Error::line() const noexcept {
  return line_;
}

std::size_t Error::column() const noexcept {
  return column_;
}

Value::Value(std::shared_ptr<const State> state) : state_{std::move(state)} {}

Value::Type Value::type() const {
  return state_->type;
}

std::optional<bool> Value::as_boolean() const {
  return type() == Type::boolean ? std::optional{state_->scalar.as_boolean()} : std::nullopt;
}

std::optional<std::int64_t> Value::as_integer() const {
  return type() == Type::integer ? std::optional{state_->scalar.as_integer()} : std::nullopt;
}

std::optional<double> Value::as_number() const {
  return type() == Type::boolean ? std::nullopt : state_->scalar.number();
}

std::optional<std::string> Value::as_string() const {
  return type() == Type::string ? std::optional{state_->text} : std::nullopt;
}

bool Value::holds() const {
  return state_->scalar.holds();
}

std::string Value::to_string() const {
  if (type() == Type::list || type() == Type::ad) return state_->text;
  return classad::to_string(type() == Type::string ? classad::Value::string(state_->text) : state_->scalar);
}

Expression::Expression(std::shared_ptr<const State> state) : state_{std::move(state)} {}

Expression Expression::parse(std::string_view text) {
  return with_public_errors([&] {
    const auto pool = std::make_shared<classad::ExprPool>();
    return Internals::expression(pool, pool->parse(text, classad::Syntax::new_strings, {"expression", 1, 1}));
  });
}

Expression Expression::boolean(bool truth) {
  return Internals::literal(classad::Value::boolean(truth));
}

Expression Expression::integer(std::int64_t number) {
  return Internals::literal(classad::Value::integer(number));
}

Expression Expression::real(double number) {
  return Internals::literal(classad::Value::real(number));
}

Expression Expression::string(std::string_view text) {
  if (text.size() > classad::kMaxExpressionBytes)
    throw Error{classad::too_large("string", classad::kMaxExpressionBytes), 0, 0};
  refuse_null_byte(text, "a string");
  return Internals::literal(classad::Value::string(text));
}

std::string Expression::to_string() const {
  return classad::to_string(*state_->tree);
}

ClassAd::ClassAd() {
  static const auto empty = std::make_shared<const State>();
  state_ = empty;
}

void ClassAd::set(std::string_view name, const Expression& definition) {
  if (name.empty()) throw Error{"an attribute needs a name", 0, 0};
  refuse_null_byte(name, "a name");
  const auto next = std::make_shared<State>(State{state_->source, state_->read, state_->added, {}, {}});
  const auto known = std::ranges::find_if(
      next->added, [&](const Attribute& attribute) { return ascii::iequals(attribute.name, name); });
  if (known != next->added.end()) {
    known->definition = definition;
  } else {
    next->added.push_back({std::string{name}, definition});
  }
  classad::AdBuilder builder{next->arena.emplace()};
  for (const Attribute& attribute : next->added)
    builder.set(attribute.name, Internals::tree(attribute.definition));
  next->whole = builder.build(next->read);
  state_ = next;
}

std::optional<Expression> ClassAd::find(std::string_view name) const {
  for (const Attribute& attribute : state_->added) {
    if (ascii::iequals(attribute.name, name)) return attribute.definition;
  }
  const classad::Expr* tree = state_->read != nullptr ? state_->read->find(classad::Name{name}) : nullptr;
  if (tree == nullptr) return std::nullopt;
  // The tree may lie in the file's arenas, so the pointer to the pool keeps the whole file.
  return Internals::expression({state_->source, &state_->source->pool}, *tree);
}

std::vector<std::string> ClassAd::names() const {
  std::vector<std::string> spellings;
  for (const classad::Name& name : classad::names_of(state_->whole)) spellings.emplace_back(name.spelling());
  return spellings;
}

Value evaluate(const Expression& expression, const ClassAd& my) {
  return Internals::evaluate(expression, my, nullptr);
}

Value evaluate(const Expression& expression, const ClassAd& my, const ClassAd& target) {
  return Internals::evaluate(expression, my, &Internals::ad(target));
}

bool matches(const ClassAd& one, const ClassAd& other) {
  classad::Evaluator evaluator = evaluator_at_present();
  const auto accepts = [&](const ClassAd& my, const ClassAd& target) {
    return evaluator.attribute(classad::Name{"Requirements"}, Internals::ad(my), &Internals::ad(target))
        .holds();
  };
  return accepts(one, other) && accepts(other, one);
}

std::vector<ClassAd> parse_ads(std::string_view text) {
  return Internals::read([&](classad::ExprPool& pool) { return classad::read_ad_text(text, "text", pool); });
}

std::vector<ClassAd> read_ads(const std::filesystem::path& file) {
  return Internals::read([&](classad::ExprPool& pool) { return classad::read_ad_file(file, pool); });
}

std::string format_ads(const std::vector<ClassAd>& ads, AdFormat format) {
  return with_public_errors([&] {
    std::string text;
    classad::AdWriter writer{text, private_format(format)};
    for (const ClassAd& ad : ads) writer.write(Internals::ad(ad));
    writer.finish();
    return text;
  });
}

}  // namespace parley::inline v1
