#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "negotiator/cycle/answers/job_answer.hpp"
#include "negotiator/cycle/answers/question.hpp"
#include "negotiator/html/document.hpp"
#include "negotiator/pages/last_cycle.hpp"
#include "negotiator/pages/request.hpp"

namespace parley::web {

/// What a page is made from.
class Visit {
 public:
  /// Throws NoSingleSubject, or anything else if there is no answer now.
  using Ask = std::function<cycle::Answer(const cycle::Question&)>;

  /// `shown` must have a report.
  Visit(const Request& asked, const LastCycle& shown, Ask asker, std::filesystem::path database)
      : request{asked},
        last{shown},
        report{*shown.report},
        ask{std::move(asker)},
        database_{std::move(database)} {}

  /// Opens the database when it is first needed. Throws StoreError.
  [[nodiscard]] const accounting::Store& store() const {
    return store_ ? *store_ : store_.emplace(accounting::Store::open_for_reading(database_));
  }

  const Request& request;
  const LastCycle& last;
  const cycle::Report& report;
  Ask ask;

 private:
  std::filesystem::path database_;
  mutable std::optional<accounting::Store> store_;
};

struct Page {
  std::string title;
  Html content{};
  unsigned status = 200;
  std::optional<Link> redirect{};  ///< If set, the browser is sent there instead.
};

/// A request that no page can answer.
class Refusal : public std::runtime_error {
 public:
  Refusal(unsigned code, const std::string& sentence) : std::runtime_error{sentence}, status{code} {}

  unsigned status;
};

/// A card that says so if its content cannot be made, so that the rest of the page is still shown.
[[nodiscard]] inline Html fallible_card(std::string_view title, const std::function<Html()>& content) try {
  return card(title, content());
} catch (const std::exception& error) {
  return card(title, Html{"<p class='warn'>This cannot be shown now: {}.</p>", error.what()});
}

}  // namespace parley::web
