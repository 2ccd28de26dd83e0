#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

struct pcre2_real_code_8;

namespace parley::classad {

/// A compiled PCRE2 pattern over bytes. Safe on any thread.
class Pattern {
 public:
  /// What one search found. It is valid until the thread's next search.
  struct Match {
    std::string_view subject{};
    /// The start and end of each group, up to the last that took part; empty if nothing matched.
    std::span<const std::size_t> offsets{};
    /// About one unit for each item of the pattern that was tried.
    std::uint64_t work = 0;
    bool gave_up = false;

    [[nodiscard]] bool found() const { return !offsets.empty(); }
    [[nodiscard]] std::size_t groups() const { return offsets.size() / 2; }
    [[nodiscard]] std::size_t begin() const { return offsets[0]; }
    [[nodiscard]] std::size_t end() const { return offsets[1]; }
    /// Group 0 is the whole match. A group that took no part is empty.
    [[nodiscard]] std::string_view group(std::size_t number) const;
  };

  /// The work after which a search gives up.
  static constexpr std::uint64_t kMaxWork = 500'000;

  /// Of `options`, the letters i, m, s and x count. Throws InputError.
  explicit Pattern(std::string_view text, std::string_view options = "");

  /// Whether the pattern occurs anywhere in the subject. Throws InputError if the search gives up.
  [[nodiscard]] bool matches(std::string_view subject) const;
  /// Reports the groups 0 to 9.
  [[nodiscard]] Match search(std::string_view subject, std::size_t start = 0) const;

  /// How many groups it captures, without group 0.
  [[nodiscard]] std::size_t groups() const;
  /// The bytes of the compiled form.
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  class Code;

  [[nodiscard]] Match search_with(const pcre2_real_code_8* code, std::string_view subject, std::size_t start,
                                  std::uint64_t max_work) const;

  std::shared_ptr<Code> code_;
  std::size_t size_ = 0;
  bool metered_ = true;
};

}  // namespace parley::classad
