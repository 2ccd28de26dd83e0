#include "classad/formats/huge_long_ad.hpp"

#include <algorithm>
#include <utility>

#include "classad/formats/long_parser.hpp"
#include "classad/formats/unreadable.hpp"

namespace parley::classad {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{1} << 20;
/// What has no end by then is no ad, and a pipe may go on for ever.
constexpr std::size_t kGiveUpBytes = std::size_t{1} << 30;

class Abridger {
 public:
  AbridgedAd run(std::string_view piece, ByteStream& stream) && {
    std::string buffer(kPieceBytes, '\0');
    for (std::size_t bytes = 0; !piece.empty(); piece = {buffer.data(), stream.read(buffer)}) {
      bytes += piece.size();
      if (bytes > kGiveUpBytes) ad_.problem = Diagnostic{{}, too_large("ad", kGiveUpBytes)};
      if (ad_.problem || take(piece)) return std::move(ad_);
    }
    ad_.unterminated = !ascii::trim(line_).empty();
    end_line();
    return std::move(ad_);
  }

 private:
  /// True once there is no more to read.
  bool take(std::string_view piece) {
    while (true) {
      const std::string_view part = piece.substr(0, piece.find('\n'));
      if (const auto nul = part.find('\0'); nul != std::string_view::npos) {
        ad_.problem = Diagnostic{{{}, ad_.line_count, line_bytes_ + nul + 1}, kNulByte};
        return true;
      }
      line_ += part.substr(0, kShortLineBytes + 1 - line_.size());
      line_bytes_ += part.size();
      if (part.size() == piece.size()) return false;
      piece.remove_prefix(part.size() + 1);
      const bool is_last = ends_long_ad(line_);
      end_line();
      if (is_last) break;
    }
    ad_.rest = piece;
    return true;
  }

  void end_line() {
    if (ad_.text.size() < kMaxAdBytes) ad_.text.append(line_).push_back('\n');
    ++ad_.line_count;
    line_.clear();
    line_bytes_ = 0;
  }

  AbridgedAd ad_;
  std::string line_;  ///< What is kept of the line being read.
  std::size_t line_bytes_ = 0;
};

}  // namespace

AbridgedAd abridge_ad(std::string_view start, ByteStream& stream) {
  return Abridger{}.run(start, stream);
}

}  // namespace parley::classad
