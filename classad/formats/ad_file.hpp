#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "classad/ad.hpp"
#include "classad/diagnostic.hpp"
#include "classad/expr_pool.hpp"

namespace parley::classad {

/// The ads of one file, and the memory that they live in. It must not outlive the pool it was read with.
struct AdFile {
  std::string name;
  std::vector<Ad> ads;
  std::vector<std::size_t> lines;  ///< Where each ad starts; 0 if its format does not tell.
  /// The last line of a long file has no line end, so the file may have been cut short.
  bool unterminated = false;
  /// It is a schedd's history file, where a banner ends each ad, but none ends the last.
  bool lacks_last_banner = false;
  std::vector<Diagnostic> doubts;  ///< Warnings of values that could also have been read another way.
  std::vector<Arena> arenas;

  [[nodiscard]] Place place_of(std::size_t ad) const { return {name, lines[ad], 0}; }
};

inline constexpr std::string_view kUnterminatedWarning =
    "the last line has no line end, so the file may have been cut short";

struct ReadOptions {
  unsigned threads = 1;
  std::size_t chunk_bytes = std::size_t{1} << 20;  ///< How much of a long file a thread takes at a time.
  /// Told how many bytes of a file have been read so far. One thread calls it at a time.
  std::function<void(std::size_t bytes)> progress{};
  /// A value past a limit then costs only its ad, as unreadable.hpp describes. Otherwise it is refused.
  bool excuse_limits = false;
  /// If set, a long file is read in parts of a few chunks. This is given each but the last, which is
  /// returned, and their ads end with the call. So a file may be larger than the memory.
  std::function<void(const AdFile& part)> take_part{};
};

/// Reads ads in any of the five formats; "-" is standard input. Throws InputError.
[[nodiscard]] AdFile read_ad_file(const std::filesystem::path& path, ExprPool& pool,
                                  const ReadOptions& options = {});
[[nodiscard]] AdFile read_ad_text(std::string_view text, std::string name, ExprPool& pool,
                                  const ReadOptions& options = {});

}  // namespace parley::classad
