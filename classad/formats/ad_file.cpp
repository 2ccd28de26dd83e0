#include "classad/formats/ad_file.hpp"

#include <utility>

#include "classad/formats/banners.hpp"
#include "classad/formats/byte_stream.hpp"
#include "classad/formats/document.hpp"
#include "classad/formats/long_reader.hpp"

namespace parley::classad {
namespace {

/// Names the cause, where the first line alone would give a puzzling message or none.
void refuse_other_encodings(const ByteStream& stream) {
  const std::string_view head = stream.head();
  const auto refuse = [&](const char* message) { throw InputError{{stream.name(), 1}, message}; };
  if (head.starts_with("\x1F\x8B")) refuse("the file is compressed with gzip; unpack it first");
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") ||
      head.substr(0, 2).find('\0') != std::string_view::npos) {
    refuse("the file is UTF-16, UTF-32 or binary; save it as UTF-8");
  }
  if (head.find('\n') == std::string_view::npos && ascii::trim(head).find('\r') != std::string_view::npos) {
    refuse("lines end in a bare carriage return; save the file with LF or CRLF line ends");
  }
}

AdFile read_ads(ByteStream& stream, ExprPool& pool, const ReadOptions& options) {
  refuse_other_encodings(stream);
  const std::string_view start = skip_banners(stream.head());
  const bool xml = start.starts_with('<');
  const bool bracketed = start.find_first_of("[{/") == 0;  // A slash starts a new-syntax comment.
  if (!xml && !bracketed) return read_long(stream, pool, options);

  Document document{stream, pool, options.excuse_limits};
  if (xml) {
    read_xml(document);
  } else {
    read_bracketed(document);
  }
  return std::move(document).finish();
}

}  // namespace

AdFile read_ad_file(const std::filesystem::path& path, ExprPool& pool, const ReadOptions& options) {
  ByteStream stream{path, options.progress};
  return read_ads(stream, pool, options);
}

AdFile read_ad_text(std::string_view text, std::string name, ExprPool& pool, const ReadOptions& options) {
  ByteStream stream{text, std::move(name)};
  return read_ads(stream, pool, options);
}

}  // namespace parley::classad
