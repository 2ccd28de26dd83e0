#pragma once

#include <cassert>
#include <cmath>
#include <vector>

#include "classad/ad.hpp"

namespace parley::match {

using classad::Ad;
using classad::Expr;
using classad::Name;
using classad::Value;

/// An amount as HTCondor writes it into an ad: an integer if it is whole.
[[nodiscard]] inline Value amount_value(double amount) {
  const bool whole = amount == std::floor(amount) && std::abs(amount) < 0x1p62;
  return whole ? Value::integer(static_cast<std::int64_t>(amount)) : Value::real(amount);
}

/// A few attributes that change, to lay over an ad that does not.
class Overlay {
 public:
  Overlay() = default;
  explicit Overlay(const classad::Layout& layout) { reset(layout); }
  Overlay(Overlay&&) = default;
  Overlay& operator=(Overlay&&) = default;

  /// Every name of the layout must be set before the overlay is read.
  void reset(const classad::Layout& layout) {
    layout_ = &layout;
    literals_.resize(layout.names().size());
    definitions_.resize(layout.names().size());
  }

  void set(std::size_t position, const Expr& definition) {
    assert(position < definitions_.size());
    definitions_[position] = &definition;
  }
  /// A string is not copied, so it must outlive its use here.
  void set(std::size_t position, Value value) {
    assert(position < literals_.size());
    literals_[position].value = value;
    set(position, literals_[position]);
  }

  /// The returned ad shows later calls of set(), and stays valid if this overlay is moved.
  [[nodiscard]] Ad over(const Ad& base) const {
    assert(layout_ != nullptr);
    return {*layout_, definitions_.data(), &base};
  }

 private:
  const classad::Layout* layout_ = nullptr;
  std::vector<classad::Literal> literals_;
  std::vector<const Expr*> definitions_;
};

}  // namespace parley::match
