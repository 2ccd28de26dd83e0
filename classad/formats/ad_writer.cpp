#include "classad/formats/ad_writer.hpp"

#include <array>

#include "classad/formats/attribute_writers.hpp"
#include "classad/literal_text.hpp"
#include "classad/print.hpp"
#include "classad/private_names.hpp"

namespace parley::classad {
namespace {

struct Punctuation {
  std::string_view open;
  std::string_view between;
  std::string_view close;
};

struct Shape {
  std::string_view name;
  Punctuation file;
  Punctuation ad;
  void (*append_attribute)(std::string&, const Name&, const Expr&);
  bool holds_empty_ads;
};

constexpr std::string_view kXmlStart =
    "<?xml version=\"1.0\"?>\n<!DOCTYPE classads SYSTEM \"classads.dtd\">\n<classads>\n";

/// In the order of AdFormat.
constexpr std::array<Shape, 5> kShapes{{
    {"long", {"", "", ""}, {"", "\n", "\n\n"}, append_long_attribute, false},
    {"new", {"{", ",", "\n}\n"}, {"\n[\n  ", ";\n  ", "\n]"}, append_new_attribute, true},
    {"json", {"[", ",", "\n]\n"}, {"\n{\n  ", ",\n  ", "\n}"}, append_json_attribute, true},
    {"jsonl", {"", "", ""}, {"{", ", ", "}\n"}, append_json_attribute, false},
    {"xml",
     {kXmlStart, "", "</classads>\n"},
     {"<c>\n    ", "\n    ", "\n</c>\n"},
     append_xml_attribute,
     true},
}};

const Shape& shape_of(AdFormat format) {
  return kShapes.at(static_cast<std::size_t>(format));
}

}  // namespace

std::optional<AdFormat> ad_format_named(std::string_view name) {
  for (std::size_t i = 0; i < kShapes.size(); ++i) {
    if (ascii::iequals(name, kShapes[i].name)) return static_cast<AdFormat>(i);
  }
  return std::nullopt;
}

AdWriter::AdWriter(std::string& out, AdFormat format) : out_{&out}, format_{format} {
  out += shape_of(format).file.open;
}

void AdWriter::write(const Ad& ad) {
  write(ad, names_of(ad));
}

void AdWriter::write(const Ad& ad, std::span<const Name> names) {
  const Shape& shape = shape_of(format_);
  if (count_++ > 0) *out_ += shape.file.between;
  *out_ += shape.ad.open;
  std::size_t written = 0;
  for (const Name& name : names) {
    const Expr* definition = is_private(name) ? nullptr : ad.find(name);
    if (definition == nullptr) continue;
    if (written++ > 0) *out_ += shape.ad.between;
    try {
      shape.append_attribute(*out_, name, *definition);
    } catch (const InputError& error) {
      std::string message = "attribute ";
      append_escaped(message, name.spelling(), '\\');
      throw InputError{{}, message + ": " + error.what()};
    }
  }
  if (written == 0 && !shape.holds_empty_ads) {
    throw InputError{{}, "the " + std::string{shape.name} + " format cannot hold an ad without attributes"};
  }
  *out_ += shape.ad.close;
}

void AdWriter::finish() {
  *out_ += shape_of(format_).file.close;
}

}  // namespace parley::classad
