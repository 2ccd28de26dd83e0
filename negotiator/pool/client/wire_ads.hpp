#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/ad.hpp"
#include "classad/expr_pool.hpp"
#include "classad/vocabulary.hpp"

namespace parley::pool {

/// One `Name = expression` as a daemon sent it.
struct WireLine {
  std::string_view text;
  classad::Name name;
  const classad::Expr* definition;
};

/// An ad from the network, without its private attributes.
struct WireAd {
  classad::Ad ad{};
  std::span<const WireLine* const> lines{};
};

/// A copy of an ad's arrays, for one that outlives its arena. The lines are still the LineCache's.
class OwnedAd {
 public:
  explicit OwnedAd(const WireAd& wire);

  [[nodiscard]] WireAd wire() const { return {{*layout_, definitions_.data()}, lines_}; }

 private:
  const classad::Layout* layout_;
  std::vector<const classad::Expr*> definitions_;
  std::vector<const WireLine*> lines_;
};

/// Every distinct line that has arrived, parsed once. Most of a pool's lines are the same in every ad and
/// every cycle, so this is kept between cycles.
class LineCache {
 public:
  /// Null for a private attribute, which is not kept. Throws InputError if the line cannot be read.
  [[nodiscard]] const WireLine* find(std::string_view text);
  /// An ad of these lines, whose arrays live in `arena`.
  [[nodiscard]] WireAd assemble(std::span<const WireLine* const> lines, classad::Arena& arena);

  [[nodiscard]] std::size_t bytes() const { return arena_.size() + expressions_.size(); }

 private:
  classad::Arena arena_;
  classad::ExprPool expressions_;
  boost::unordered_flat_map<std::string_view, const WireLine*, std::hash<std::string_view>> lines_;
  classad::Vocabulary vocabulary_{arena_};
  // Of the ad that is being assembled.
  std::vector<classad::Name> names_;
  std::vector<const classad::Expr*> definitions_;
};

/// The private attributes of one ad. They are passwords, so they stay out of the LineCache, and are never
/// logged or stored.
class Secrets {
 public:
  void add(std::string_view line);
  /// The attribute's string, or the strings of its list.
  [[nodiscard]] std::vector<std::string> strings(std::string_view name) const;
  [[nodiscard]] std::string string(std::string_view name) const;

 private:
  std::vector<std::string> lines_;
};

/// Gathers the lines of one ad after another.
class AdReceiver {
 public:
  AdReceiver(LineCache& cache, classad::Arena& arena) : cache_{&cache}, arena_{&arena} {}

  void add(std::string_view line);

  struct Received {
    WireAd ad;
    Secrets secrets;
    /// If not empty, a line could not be read. It counts as `error`, and this is the ad's kUnreadableNote.
    std::string problem;
  };
  [[nodiscard]] Received finish();

 private:
  void keep(std::string_view line);
  void give_up_on(std::string_view line, std::string note);

  LineCache* cache_;
  classad::Arena* arena_;
  std::vector<const WireLine*> lines_;
  std::vector<const WireLine*> previous_;
  std::size_t bytes_ = 0;  ///< Of the lines kept, as a file would hold them.
  Received next_;
};

/// `name = value`, for sending.
[[nodiscard]] std::string wire_line(std::string_view name, const classad::Value& value);
[[nodiscard]] std::string wire_line(std::string_view name, const classad::Expr& expr);

}  // namespace parley::pool
