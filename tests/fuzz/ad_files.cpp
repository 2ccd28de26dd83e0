// A file of ads: it means the same however it is cut into chunks, and in every format that can hold it.
#include <optional>

#include "classad/formats/ad_file.hpp"
#include "classad/formats/ad_writer.hpp"
#include "tests/fuzz/target.hpp"

namespace parley::fuzz {
namespace {

using namespace classad;

std::string written(const AdFile& file, AdFormat format) {
  std::string text;
  AdWriter writer{text, format};
  for (const Ad& ad : file.ads) writer.write(ad);
  writer.finish();
  return text;
}

/// Nothing if the file, or any of its deferred attributes, is refused.
std::optional<AdFile> read_whole(std::string_view text, ExprPool& pool, std::size_t chunk_bytes) try {
  AdFile file = read_ad_text(text, "input", pool, {.chunk_bytes = chunk_bytes});
  for (const Ad& ad : file.ads) {
    for (const Name& name : ad.layout().names()) require(ad.find(name) != nullptr, "an ad has its names");
  }
  return file;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

void try_input(std::string_view input) {
  constexpr std::size_t kLargeChunk = 16384;
  ExprPool pool;
  const auto file = read_whole(input, pool, kLargeChunk);
  const auto in_pieces = read_whole(input, pool, 64);
  require(file.has_value() == in_pieces.has_value(), "chunks do not decide what is refused");
  if (!file) return;
  const std::string meaning = written(*file, AdFormat::new_syntax);
  const auto require_same = [&](const AdFile& other, std::string_view rule) {
    const std::string found = written(other, AdFormat::new_syntax);
    require(found == meaning, rule, meaning, found);
  };
  require_same(*in_pieces, "chunks do not change the ads");
  for (const char* name : {"long", "new", "json", "jsonl", "xml"}) {
    std::string text;
    try {
      text = written(*file, ad_format_named(name).value());
    } catch (const InputError&) {
      continue;
    }
    try {
      require_same(read_ad_text(text, name, pool, {.chunk_bytes = kLargeChunk}),
                   std::string{name} + " gives the ads back");
    } catch (const InputError& error) {
      require(is_nested_too_deep(error), "what is written can be read", text, error.what());
    }
  }
}

}  // namespace parley::fuzz
