#include <string>
#include <string_view>

#include "classad/formats/banners.hpp"
#include "classad/formats/document.hpp"
#include "classad/formats/json_reader.hpp"
#include "classad/formats/new_reader.hpp"
#include "classad/grammar.hpp"

namespace parley::classad {
namespace {

std::string_view skip_filler(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text = skip_banners(text);
    text.remove_prefix(match_blanks(text));
  }
  return text;
}

/// `[ ... ]` is an ad in the new format and a list in JSON, and `{ ... }` is the reverse.
class BracketedReader {
 public:
  explicit BracketedReader(Document& document) : document_{&document}, json_{document} {}

  // `condor_q -global` may print one list per schedd.
  void read() {
    for (rest_ = skip_filler(document_->text()); !rest_.empty(); rest_ = skip_filler(rest_)) {
      const bool square = rest_.starts_with('[');
      if (!square && !rest_.starts_with('{')) fail("expected '[' or '{', or the end of the file");
      const char inner = square ? '{' : '[';
      const char close = square ? ']' : '}';
      const std::string_view inside = skip_filler(rest_.substr(1));
      if (inside.starts_with(inner) || inside.starts_with(close)) {
        rest_ = inside;
        read_list(inner, close);
      } else {
        read_ad(rest_.front());
      }
    }
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { document_->fail(rest_.data(), message); }

  bool take(char mark) {
    rest_ = skip_filler(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_ = skip_filler(rest_.substr(1));
    return true;
  }

  void read_list(char opening, char close) {
    if (take(close)) return;
    do {
      read_ad(opening);
    } while (take(','));
    if (take(close)) return;
    fail(std::string{"expected ',' or '"} + close + (rest_.empty() ? "': the file is cut short" : "'"));
  }

  void read_ad(char opening) {
    const std::size_t line = document_->place_of(rest_.data()).line;
    document_->add(line, opening == '{' ? json_.take_ad(rest_) : take_new_ad(*document_, rest_));
  }

  Document* document_;
  JsonReader json_;
  std::string_view rest_;
};

}  // namespace

void read_bracketed(Document& document) {
  BracketedReader{document}.read();
}

}  // namespace parley::classad
