#pragma once

#include <algorithm>
#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "classad/ascii.hpp"
#include "negotiator/pool/client/wire_ads.hpp"

namespace parley::daemon {

/// An ad to be sent, as one line of `Name = value` for each attribute.
class OutgoingAd {
 public:
  /// Throws InputError for a text that the wire cannot hold.
  void set(std::string_view name, std::string_view text) { add(name, classad::Value::string(text)); }
  void set(std::string_view name, double number) { add(name, classad::Value::real(number)); }
  template <std::integral Number>
  void set(std::string_view name, Number number) {
    if constexpr (std::same_as<Number, bool>) {
      add(name, classad::Value::boolean(number));
    } else {
      add(name, classad::Value::integer(static_cast<std::int64_t>(number)));
    }
  }
  void set(std::string_view name, const classad::Expr& expr) {
    lines_.push_back(pool::wire_line(name, expr));
  }

  /// Adds all of `record`, with `number` appended to each name.
  void add_numbered(const OutgoingAd& record, std::size_t number) {
    for (std::string line : record.lines_) {
      line.insert(line.find(' '), std::to_string(number));
      lines_.push_back(std::move(line));
    }
  }

  /// Adds the attributes of `other` that this ad lacks.
  void add_missing(const OutgoingAd& other) {
    for (const std::string& line : other.lines_) {
      const std::string_view start = std::string_view{line}.substr(0, line.find(' ') + 1);
      const auto has_same_name = [start](const std::string& own) { return ascii::istarts_with(own, start); };
      if (std::ranges::none_of(lines_, has_same_name)) lines_.push_back(line);
    }
  }

  [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }

 private:
  void add(std::string_view name, const classad::Value& value) {
    lines_.push_back(pool::wire_line(name, value));
  }

  std::vector<std::string> lines_;
};

}  // namespace parley::daemon
