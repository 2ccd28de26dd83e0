#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "classad/formats/ad_file.hpp"
#include "classad/formats/byte_stream.hpp"

namespace parley::classad {

/// The whole text of a file in one of the bracketed formats, and the ads found in it so far.
class Document {
 public:
  /// How many bytes may be read beyond the end of text().
  static constexpr std::size_t kPadding = 64;

  Document(ByteStream& stream, ExprPool& pool);

  [[nodiscard]] std::string_view text() const { return {bytes_.data(), bytes_.size() - kPadding}; }
  [[nodiscard]] ExprPool& pool() const { return *pool_; }

  /// Cheap when asked in the order of the text.
  [[nodiscard]] Place place_of(const char* at);
  [[noreturn]] void fail(const char* at, std::string message);
  /// Refuses a value inside too many lists and ads.
  void check_nesting(const char* at, std::size_t depth);
  /// Parses an expression that stands, escaped, at `at`.
  [[nodiscard]] const Expr& embedded(const char* at, std::string_view expression);
  [[nodiscard]] const Expr& string(const char* at, std::string_view text);

  void add(const char* at, const Record& ad);
  [[nodiscard]] AdFile finish() &&;

 private:
  ExprPool* pool_;
  std::string bytes_;
  AdFile file_;
  std::size_t counted_ = 0;  ///< The offset that `place_` stands for.
  Place place_;
};

/// Reads new, json and jsonl: ads in brackets, alone or in lists.
void read_bracketed(Document& document);
void read_xml(Document& document);

}  // namespace parley::classad
