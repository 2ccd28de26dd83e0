#include "classad/pattern.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <string>

#include <fmt/core.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "classad/diagnostic.hpp"

namespace parley::classad {
namespace {

constexpr std::uint32_t kGroups = 10;
constexpr std::size_t kBytesPerUnit = 16;
constexpr std::size_t kKiB = 1024;
constexpr std::uint32_t kMaxBacktrackingKiB = 8 * 1024;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// What PCRE2 writes to during a search.
struct MatchScratch {
  MatchScratch() {
    if (!data || !context || !stack) throw std::bad_alloc{};
    pcre2_jit_stack_assign(context.get(), nullptr, stack.get());
    pcre2_set_heap_limit(context.get(), kMaxBacktrackingKiB);
  }

  Owned<pcre2_match_data> data{pcre2_match_data_create(kGroups, nullptr), pcre2_match_data_free};
  Owned<pcre2_match_context> context{pcre2_match_context_create(nullptr), pcre2_match_context_free};
  Owned<pcre2_jit_stack> stack{pcre2_jit_stack_create(32 * kKiB, kMaxBacktrackingKiB* kKiB, nullptr),
                               pcre2_jit_stack_free};
};

// PCRE2's own match limit starts afresh at each position of the subject, ignores scanning, and does not tell
// what was used. A callout before each item counts all the work.
struct WorkCounter {
  std::uint64_t work = 0;
  std::size_t position = 0;
  std::uint64_t max_work = 0;

  static int count(pcre2_callout_block* block, void* data) {
    auto& meter = *static_cast<WorkCounter*>(data);
    const std::size_t now = block->current_position;
    meter.work += 1 + ((std::max(now, meter.position) - std::min(now, meter.position)) / kBytesPerUnit);
    meter.position = now;
    return meter.work > meter.max_work ? PCRE2_ERROR_CALLOUT : 0;
  }
};

PCRE2_SPTR bytes_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::uint32_t flags_of(std::string_view options) {
  std::uint32_t flags = 0;
  for (const char option : options) {
    if (option == 'i') flags |= PCRE2_CASELESS;
    if (option == 'm') flags |= PCRE2_MULTILINE;
    if (option == 's') flags |= PCRE2_DOTALL;
    if (option == 'x') flags |= PCRE2_EXTENDED;
  }
  return flags;
}

std::string message_of(int error) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

}  // namespace

/// Making machine code takes as long as a hundred short searches, so it waits for a search that is long.
class Pattern::Code {
 public:
  explicit Code(pcre2_code* compiled) : interpreted_{compiled, pcre2_code_free} {}

  [[nodiscard]] const pcre2_code* interpreted() const { return interpreted_.get(); }
  [[nodiscard]] const pcre2_code* native() {
    std::call_once(made_, [&] {
      native_.reset(pcre2_code_copy(interpreted()));
      if (!native_) throw std::bad_alloc{};
      pcre2_jit_compile(native_.get(), PCRE2_JIT_COMPLETE);
    });
    return native_.get();
  }

 private:
  Owned<pcre2_code> interpreted_;
  Owned<pcre2_code> native_{nullptr, pcre2_code_free};
  std::once_flag made_;
};

std::string_view Pattern::Match::group(std::size_t number) const {
  if (number >= groups() || offsets[2 * number] >= offsets[(2 * number) + 1]) return {};
  return subject.substr(offsets[2 * number], offsets[(2 * number) + 1] - offsets[2 * number]);
}

Pattern::Pattern(std::string_view text, std::string_view options) {
  int error = 0;
  std::size_t offset = 0;
  const auto compile = [&](std::uint32_t more) {
    return pcre2_compile(bytes_of(text), text.size(), flags_of(options) | more, &error, &offset, nullptr);
  };
  pcre2_code* code = compile(PCRE2_AUTO_CALLOUT);
  if (code == nullptr && error == PCRE2_ERROR_PATTERN_TOO_LARGE) {
    // Callouts make the compiled form, which must fit in 64 KB, four times as large.
    metered_ = false;
    code = compile(0);
  }
  if (code == nullptr)
    throw InputError{{}, fmt::format("bad pattern at character {}: {}", offset + 1, message_of(error))};
  code_ = std::make_shared<Code>(code);
  pcre2_pattern_info(code, PCRE2_INFO_SIZE, &size_);
}

std::size_t Pattern::groups() const {
  std::uint32_t count = 0;
  pcre2_pattern_info(code_->interpreted(), PCRE2_INFO_CAPTURECOUNT, &count);
  return count;
}

bool Pattern::matches(std::string_view subject) const {
  const Match match = search(subject);
  if (match.gave_up) throw InputError{{}, "a pattern exceeds the limit on backtracking"};
  return match.found();
}

// The two engines count work a little differently, so the choice must not depend on earlier searches.
Pattern::Match Pattern::search(std::string_view subject, std::size_t start) const {
  constexpr std::size_t kShortSubject = 128;
  constexpr std::uint64_t kLittleWork = 100;
  if (metered_ && subject.size() <= kShortSubject) {
    const Match match = search_with(code_->interpreted(), subject, start, kLittleWork);
    if (!match.gave_up) return match;
  }
  return search_with(code_->native(), subject, start, kMaxWork);
}

Pattern::Match Pattern::search_with(const pcre2_code* code, std::string_view subject, std::size_t start,
                                    std::uint64_t max_work) const {
  const std::uint64_t positions = subject.size() - start + 1;
  // Without callouts, assume that a part of the pattern is tried at every position.
  WorkCounter meter{.work = metered_ ? 0 : positions * size_ / (4 * kBytesPerUnit),
                    .position = start,
                    .max_work = max_work};
  if (meter.work > kMaxWork) return {.work = kMaxWork, .gave_up = true};

  thread_local const MatchScratch scratch;
  pcre2_set_callout(scratch.context.get(), WorkCounter::count, &meter);
  pcre2_set_match_limit(scratch.context.get(), metered_ ? 4 * kMaxWork : 4 * kMaxWork / positions);
  const int groups = pcre2_match(code, bytes_of(subject), subject.size(), start, 0, scratch.data.get(),
                                 scratch.context.get());
  if (groups == PCRE2_ERROR_NOMATCH) return {.work = meter.work + (positions / kBytesPerUnit)};
  if (groups < 0) return {.work = kMaxWork, .gave_up = true};
  // Zero means more groups than there is room for.
  const std::size_t reported = groups == 0 ? kGroups : static_cast<std::size_t>(groups);
  return {subject, {pcre2_get_ovector_pointer(scratch.data.get()), 2 * reported}, meter.work};
}

}  // namespace parley::classad
