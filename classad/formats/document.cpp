#include "classad/formats/document.hpp"

#include <algorithm>
#include <utility>

#include "classad/formats/unreadable.hpp"

namespace parley::classad {

Document::Document(ByteStream& stream, ExprPool& pool, bool excuses_limits)
    : pool_{&pool}, excuses_limits_{excuses_limits}, place_{stream.name(), 1, 1} {
  constexpr std::size_t kFirstStep = std::size_t{16} << 10;
  constexpr std::size_t kLongestStep = std::size_t{1} << 20;
  file_.name = stream.name();
  for (std::size_t step = 0, got = 0; got == step;) {
    const std::size_t filled = bytes_.size();
    step = std::clamp(filled, kFirstStep, kLongestStep);
    bytes_.resize(filled + step);
    got = stream.read(std::span{bytes_}.subspan(filled));
    bytes_.resize(filled + got);
  }
  bytes_.append(kPadding, '\0');
}

Place Document::place_of(const char* at) {
  const auto offset = static_cast<std::size_t>(at - bytes_.data());
  if (offset < counted_) {
    counted_ = 0;
    place_ = {file_.name, 1, 1};
  }
  place_ = place_after(text().substr(counted_, offset - counted_), std::move(place_));
  counted_ = offset;
  return place_;
}

void Document::fail(const char* at, std::string message) {
  throw InputError{place_of(at), std::move(message)};
}

void Document::warn(Diagnostic doubt) {
  constexpr std::size_t kMaxDoubts = 10;
  if (file_.doubts.size() < kMaxDoubts) file_.doubts.push_back(std::move(doubt));
}

void Document::check_nesting(const char* at, std::size_t depth) {
  if (depth > kMaxNesting)
    throw LimitError{place_of(at), "the value exceeds the nesting limit of " + std::to_string(kMaxNesting)};
}

const Expr& Document::embedded(const char* at, std::string_view expression) {
  try {
    return pool_->parse(expression, Syntax::new_strings);
  } catch (const LimitError& error) {
    throw LimitError{place_of(at), error.diagnostic().message};
  } catch (const InputError& error) {
    const Diagnostic& cause = error.diagnostic();
    if (cause.place.column == 0) fail(at, cause.message);
    fail(at, cause.message + " (at byte " + std::to_string(cause.place.column) + " of the expression)");
  }
}

const Expr& Document::string(const char* at, std::string_view text) {
  if (text.find('\0') != std::string_view::npos) fail(at, "a string cannot hold a NUL byte");
  if (text.size() > kMaxExpressionBytes)
    throw LimitError{place_of(at), too_large("string", kMaxExpressionBytes)};
  return pool_->literal(Value::string(text));
}

const Expr& Document::excuse(std::string_view name, const LimitError& error) {
  if (note_.empty()) note_ = note_on_attribute(name, error.diagnostic().message);
  return pool_->literal(Value::error());
}

const Record& Document::ad(std::vector<std::string_view>& names, std::vector<const Expr*>& definitions) {
  if (!note_.empty()) {
    names.push_back(kUnreadableNote.spelling());
    definitions.push_back(&pool_->literal(Value::string(note_)));
    note_.clear();
  }
  return pool_->record(names, definitions);
}

void Document::add(std::size_t line, const Record& ad) {
  file_.ads.push_back(*ad.ad);
  file_.lines.push_back(line);
}

AdFile Document::finish() && {
  return std::move(file_);
}

}  // namespace parley::classad
