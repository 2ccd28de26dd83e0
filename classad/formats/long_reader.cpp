#include "classad/formats/long_reader.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "classad/formats/huge_long_ad.hpp"
#include "classad/formats/long_parser.hpp"

namespace parley::classad {
namespace {

/// The length of the text up to and with the last whole line that ends an ad; 0 if there is none.
std::size_t whole_ads_length(std::string_view text) {
  for (auto end = text.rfind('\n'); end != std::string_view::npos;) {
    const auto previous_end = text.substr(0, end).rfind('\n');
    const std::size_t start = previous_end + 1;
    if (ends_long_ad(text.substr(start, end - start))) return end + 1;
    end = previous_end;
  }
  return 0;
}

/// The last that is not blank.
std::string_view last_line(std::string_view text) {
  text = ascii::trim(text);
  return text.substr(text.rfind('\n') + 1);
}

bool is_history_banner(std::string_view line) {
  return line.starts_with("*** Offset");
}

/// Deals a stream out to threads in chunks of whole ads, and keeps their results in order.
class Dealer {
 public:
  struct Task {
    std::string_view text;
    LongChunk* result;
    std::optional<AbridgedAd> huge_ad{};  ///< In place of the text.
  };

  Dealer(ByteStream& stream, std::size_t chunk_bytes, std::size_t max_chunks)
      : stream_{&stream}, chunk_bytes_{chunk_bytes}, max_chunks_{max_chunks} {}

  /// The next chunk, read into the caller's buffer.
  std::optional<Task> next(std::string& buffer) {
    const std::scoped_lock lock{mutex_};
    if (finished_ || results_.size() == max_chunks_) return std::nullopt;
    LongChunk* result = &results_.emplace_back();
    if (buffer.size() < rest_.size()) buffer.resize(rest_.size());
    std::size_t filled = rest_.copy(buffer.data(), rest_.size());
    while (true) {
      const std::size_t wanted = std::min(filled + std::max(filled, chunk_bytes_), kMaxAdBytes + 1);
      if (buffer.size() <= wanted) buffer.resize(wanted + 1);
      filled += stream_->read(std::span{buffer}.subspan(filled, wanted - filled));
      const std::string_view text{buffer.data(), filled};
      if (filled < wanted) return Task{last_chunk(buffer, filled), result};
      if (const std::size_t length = whole_ads_length(text); length > 0) {
        rest_ = text.substr(length);
        follows_history_banner_ = is_history_banner(last_line(text.substr(0, length)));
        return Task{text.substr(0, length), result};
      }
      if (filled > kMaxAdBytes) {
        AbridgedAd ad = abridge_ad(text, *stream_);
        rest_ = std::move(ad.rest);
        unterminated_ = ad.unterminated;
        finished_ = ad.problem.has_value();
        return Task{{}, result, std::move(ad)};
      }
    }
  }

  void stop() {
    const std::scoped_lock lock{mutex_};
    finished_ = true;
  }

  // For when the threads have ended.
  [[nodiscard]] std::deque<LongChunk> take_results() { return std::exchange(results_, {}); }
  [[nodiscard]] bool is_finished() const { return finished_; }
  [[nodiscard]] bool unterminated() const { return unterminated_; }
  [[nodiscard]] bool lacks_last_banner() const { return lacks_last_banner_; }

 private:
  std::string_view last_chunk(std::string& buffer, std::size_t filled) {
    finished_ = true;
    const std::string_view text{buffer.data(), filled};
    unterminated_ |= !ascii::trim(text.substr(text.rfind('\n') + 1)).empty();
    const std::string_view last = last_line(text);
    lacks_last_banner_ =
        !last.empty() && !is_history_banner(last) &&
        (follows_history_banner_ || is_history_banner(last_line(text.substr(0, whole_ads_length(text)))));
    buffer[filled] = '\n';
    return {buffer.data(), filled + 1};
  }

  std::mutex mutex_;
  ByteStream* stream_;
  std::size_t chunk_bytes_;
  std::size_t max_chunks_;  ///< Until the results are taken.
  std::string rest_;        ///< What was read beyond the previous chunk.
  std::deque<LongChunk> results_;
  bool finished_ = false;
  bool unterminated_ = false;
  bool follows_history_banner_ = false;  ///< One ends the previous chunk.
  bool lacks_last_banner_ = false;
};

LongChunk parse_huge_ad(LongParser& parser, const AbridgedAd& ad, bool excuse_limits) {
  LongChunk chunk = parser.parse(ad.text, true);
  chunk.line_count = ad.line_count;
  if (!chunk.problem) chunk.problem = ad.problem;
  if (!chunk.problem && !excuse_limits) chunk.problem = Diagnostic{{}, too_large("ad", kMaxAdBytes)};
  return chunk;
}

void parse_chunks(Dealer& dealer, Arena& arena, ExprPool& pool, std::string_view file, bool excuse_limits) {
  LongParser parser{arena, pool, file, excuse_limits};
  std::string buffer;
  while (const auto task = dealer.next(buffer)) {
    LongChunk& chunk = *task->result;
    chunk = task->huge_ad ? parse_huge_ad(parser, *task->huge_ad, excuse_limits)
                          : parser.parse(task->text, false);
    if (chunk.problem) dealer.stop();
  }
}

/// Only now is it known on which line each chunk starts.
void join_chunks(const std::deque<LongChunk>& chunks, std::size_t& first_line, AdFile& file) {
  std::size_t count = 0;
  for (const LongChunk& chunk : chunks) count += chunk.ads.size();
  file.ads.reserve(count);
  file.lines.reserve(count);

  for (const LongChunk& chunk : chunks) {
    if (chunk.problem) {
      const Place& place = chunk.problem->place;
      throw InputError{{file.name, first_line + place.line, place.column}, chunk.problem->message};
    }
    chunk.source->first_line = first_line;
    file.ads.insert(file.ads.end(), chunk.ads.begin(), chunk.ads.end());
    for (const std::uint32_t line : chunk.lines) file.lines.push_back(first_line + line);
    first_line += chunk.line_count;
  }
}

AdFile read_part(Dealer& dealer, const std::string& name, std::size_t& first_line, ExprPool& pool,
                 const ReadOptions& options) {
  AdFile file;
  file.name = name;
  file.arenas.resize(std::max(options.threads, 1U));

  const auto work = [&](std::size_t thread) {
    try {
      parse_chunks(dealer, file.arenas[thread], pool, file.name, options.excuse_limits);
    } catch (...) {
      dealer.stop();
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < file.arenas.size(); ++thread) {
    others.push_back(std::async(std::launch::async, work, thread));
  }
  work(0);
  for (auto& other : others) other.get();

  join_chunks(dealer.take_results(), first_line, file);
  file.unterminated = dealer.unterminated();
  file.lacks_last_banner = dealer.lacks_last_banner();
  return file;
}

}  // namespace

AdFile read_long(ByteStream& stream, ExprPool& pool, const ReadOptions& options) {
  constexpr std::size_t kChunksInPart = 16;
  Dealer dealer{stream, std::max<std::size_t>(options.chunk_bytes, 1),
                options.take_part ? kChunksInPart : SIZE_MAX};
  for (std::size_t first_line = 1;;) {
    AdFile part = read_part(dealer, stream.name(), first_line, pool, options);
    if (dealer.is_finished()) return part;
    options.take_part(part);
  }
}

}  // namespace parley::classad
