#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/ad.hpp"
#include "classad/diagnostic.hpp"
#include "classad/vocabulary.hpp"

namespace parley::classad {

/// The ads in one chunk of a long file. Its line numbers count from 0 at the chunk's start.
struct LongChunk {
  std::vector<Ad> ads;
  std::vector<std::uint32_t> lines;
  std::uint32_t line_count = 0;
  Source* source = nullptr;
  std::optional<Diagnostic> problem;
};

/// Whether the line is blank or a banner.
[[nodiscard]] bool ends_long_ad(std::string_view line);

/// Turns chunks of a long file into ads. Most lines repeat the previous ad's, so each is first compared with
/// the line that followed its predecessor last time. What a chunk yields, down to the places of its errors,
/// does not depend on the chunks that came before it. For one thread at a time.
class LongParser {
 public:
  LongParser(Arena& arena, ExprPool& pool, std::string_view file, bool excuses_limits);

  /// `text` holds whole ads, and ends with a line end.
  /// If `is_abridged`, it is that of an AbridgedAd.
  [[nodiscard]] LongChunk parse(std::string_view text, bool is_abridged);

 private:
  /// What was last seen of one spelling of a name.
  struct Attribute {
    Name name{};
    std::string_view line{};  ///< With its line end.
    const Expr* definition = nullptr;
    const Source* source = nullptr;  ///< The chunk that `line` lies in.
    Attribute* next = nullptr;
  };

  /// The hash spares a visit to a node that cannot match and has long left the processor's cache.
  struct RecentValue {
    std::size_t hash = 0;
    const Expr* node = nullptr;
  };

  void read_lines(std::string_view text);
  Attribute* read_line(std::string_view line, Attribute* expected);
  Attribute& attribute_named(std::string_view spelling);
  void define(Attribute& attribute, std::string_view line, std::size_t value_start);
  const Expr& definition_of(const Name& name, std::string_view text, std::size_t column);
  void refuse_nul(std::string_view text, std::size_t column) const;
  void check_limits(std::string_view text) const;
  void end_ad();
  void refuse_joined_ads() const;
  [[noreturn]] void fail(std::size_t column, std::string message) const;

  Arena* arena_;
  Source source_;
  bool excuses_limits_;
  Vocabulary vocabulary_;
  std::deque<Attribute> attributes_;
  boost::unordered_flat_map<std::string_view, Attribute*, TextHash> by_spelling_;
  Attribute start_;                         ///< Stands before an ad's first attribute.
  std::vector<RecentValue> recent_values_;  ///< By hash; a collision evicts.

  LongChunk chunk_;
  bool is_abridged_ = false;
  // The ad being read.
  std::string note_;
  std::vector<Name> names_;
  std::vector<const Expr*> definitions_;
  std::vector<std::uint32_t> lines_;
};

}  // namespace parley::classad
