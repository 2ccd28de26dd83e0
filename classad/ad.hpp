#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "classad/arena.hpp"
#include "classad/expr.hpp"

namespace parley::classad {

/// The names of an ad, in order. Ads with the same names share one.
class Layout {
 public:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  /// The names must differ, and their spellings outlive the layout.
  [[nodiscard]] static const Layout& make(Arena& arena, std::span<const Name> names);

  [[nodiscard]] std::span<const Name> names() const { return names_; }

  [[nodiscard]] std::uint32_t position(const Name& name) const {
    for (std::size_t bucket = name.id();; ++bucket) {
      const std::uint32_t found = buckets_[bucket & (buckets_.size() - 1)];
      if (found == kAbsent || names_[found] == name) return found;
    }
  }

 private:
  std::span<const Name> names_;
  std::span<const std::uint32_t> buckets_;
};

/// A view of named expressions, perhaps laid over another ad. It owns nothing and is cheap to copy.
class Ad {
 public:
  Ad();
  /// `definitions` has one entry per name of the layout.
  Ad(const Layout& layout, const Expr* const* definitions, const Ad* base = nullptr)
      : layout_{&layout}, definitions_{definitions}, base_{base} {}

  /// The attribute's expression, or null. Throws InputError if its text, read now, does not parse.
  [[nodiscard]] const Expr* find(const Name& name) const {
    for (const Ad* ad = this; ad != nullptr; ad = ad->base_) {
      if (const auto position = ad->layout_->position(name); position != Layout::kAbsent)
        return &ad->at(position);
    }
    return nullptr;
  }

  /// Parses nothing.
  [[nodiscard]] bool defines(const Name& name) const {
    return layout_->position(name) != Layout::kAbsent || (base_ != nullptr && base_->defines(name));
  }

  /// The names of this layer, without those of the base.
  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] const Ad* base() const { return base_; }

  [[nodiscard]] const Expr& at(std::size_t position) const {
    const Expr& definition = *definitions_[position];
    const auto* deferred = definition.as<Deferred>();
    return deferred != nullptr ? deferred->resolve() : definition;
  }

  /// The definition as it is held, perhaps Deferred. Equal addresses mean equal text; the reverse need not
  /// hold.
  [[nodiscard]] const Expr& stored_at(std::size_t position) const { return *definitions_[position]; }

  /// Starts to load this layer's table of definitions into the processor's cache. A loop over many ads
  /// mostly waits for memory, unless it calls this for the ad that is kPrefetchAhead further on.
  void prefetch() const {
    constexpr std::size_t kPerCacheLine = 8;
    for (std::size_t i = 0; i < layout_->names().size(); i += kPerCacheLine)
      __builtin_prefetch(static_cast<const void*>(definitions_ + i));
  }
  static constexpr std::size_t kPrefetchAhead = 4;

  /// Stands for the lowest layer, so it is the same for an ad, its copies, and whatever is laid over them.
  [[nodiscard]] const void* bottom() const {
    const Ad* ad = this;
    while (ad->base_ != nullptr) ad = ad->base_;
    return static_cast<const void*>(ad->definitions_);
  }

  /// This layer over another base.
  [[nodiscard]] Ad over(const Ad* base) const { return {*layout_, definitions_, base}; }

 private:
  const Layout* layout_;
  const Expr* const* definitions_ = nullptr;
  const Ad* base_ = nullptr;
};

/// Puts an ad together in an arena. Of a repeated name the last wins.
class AdBuilder {
 public:
  explicit AdBuilder(Arena& arena) : arena_{&arena} {}

  /// Copies the name; borrows the expression.
  AdBuilder& set(std::string_view name, const Expr& definition);
  /// Copies the name and a string's bytes. The value is no list or ad.
  AdBuilder& set(std::string_view name, Value value);

  [[nodiscard]] Ad build(const Ad* base = nullptr) const;

 private:
  Arena* arena_;
  std::vector<Name> names_;
  std::vector<const Expr*> definitions_;
};

/// A literal in the arena, with its own copy of a string's bytes.
[[nodiscard]] const Literal& make_literal(Arena& arena, Value value);

}  // namespace parley::classad
