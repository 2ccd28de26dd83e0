#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "classad/formats/ad_file.hpp"
#include "classad/formats/byte_stream.hpp"

namespace parley::classad {

/// The whole text of a file in one of the bracketed formats, and the ads found in it so far.
class Document {
 public:
  /// How many bytes may be read beyond the end of text().
  static constexpr std::size_t kPadding = 64;

  Document(ByteStream& stream, ExprPool& pool, bool excuses_limits);

  [[nodiscard]] std::string_view text() const { return {bytes_.data(), bytes_.size() - kPadding}; }
  [[nodiscard]] ExprPool& pool() const { return *pool_; }

  [[nodiscard]] bool excuses_limits() const { return excuses_limits_; }

  /// Cheap when asked in the order of the text.
  [[nodiscard]] Place place_of(const char* at);
  [[noreturn]] void fail(const char* at, std::string message);
  /// Keeps the first few.
  void warn(Diagnostic doubt);
  /// Refuses a value inside too many lists and ads.
  void check_nesting(const char* at, std::size_t depth);
  /// Parses an expression that stands, escaped, at `at`.
  [[nodiscard]] const Expr& embedded(const char* at, std::string_view expression);
  [[nodiscard]] const Expr& string(const char* at, std::string_view text);

  /// The definition that `read` points to, for an ad of the file itself. If limits are excused, a LimitError
  /// makes it `error`, and is noted for ad().
  template <typename Read>
  [[nodiscard]] const Expr& attribute(std::string_view name, Read read) {
    try {
      return *read();
    } catch (const LimitError& error) {
      if (!excuses_limits_) throw;
      return excuse(name, error);
    }
  }
  /// Makes an ad of the file itself.
  [[nodiscard]] const Record& ad(std::vector<std::string_view>& names, std::vector<const Expr*>& definitions);

  void add(std::size_t line, const Record& ad);
  [[nodiscard]] AdFile finish() &&;

 private:
  const Expr& excuse(std::string_view name, const LimitError& error);

  ExprPool* pool_;
  bool excuses_limits_;
  std::string note_;  ///< On the ad being read.
  std::string bytes_;
  AdFile file_;
  std::size_t counted_ = 0;  ///< The offset that `place_` stands for.
  Place place_;
};

/// Reads new, json and jsonl: ads in brackets, alone or in lists.
void read_bracketed(Document& document);
void read_xml(Document& document);

}  // namespace parley::classad
