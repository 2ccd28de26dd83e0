#pragma once

#include <chrono>
#include <cstddef>
#include <stdexcept>

namespace parley::config {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;
inline constexpr std::size_t kMaxFileSize = 16 * kMebibyte;
inline constexpr std::size_t kMaxValueSize = 4 * kMebibyte;
inline constexpr std::size_t kMaxIncludeDepth = 20;
inline constexpr std::size_t kMaxReferenceDepth = 200;
inline constexpr std::size_t kMaxWarnings = 1000;
inline constexpr std::chrono::seconds kMaxCommandTime{60};

/// A fault found by code that does not know the place. Its caller turns it into an InputError.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bounds the time and memory of one load or one look-up, however the work is spread over files and macros.
/// The unit is about the cost of copying a byte.
class Budget {
 public:
  static constexpr std::size_t kPerByteScanned = 2;
  static constexpr std::size_t kPerByteKept = 8;
  static constexpr std::size_t kPerByteParsed = 64;
  static constexpr std::size_t kPerStep = 64;
  static constexpr std::size_t kPerReference = 256;
  static constexpr std::size_t kPerStatement = 1024;
  static constexpr std::size_t kPerEvaluation = std::size_t{16} * 1024;
  static constexpr std::size_t kPerFile = std::size_t{32} * 1024;
  static constexpr std::size_t kPerCommand = kMebibyte;

  void spend(std::size_t units) {
    if (units > left_) throw Refusal{"past the limit on the total work of reading and expanding macros"};
    left_ -= units;
  }

 private:
  std::size_t left_ = 1024 * kMebibyte;
};

}  // namespace parley::config
