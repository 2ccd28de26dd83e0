#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "classad/formats/banners.hpp"
#include "classad/formats/document.hpp"
#include "classad/literal_text.hpp"
#include "classad/time_text.hpp"

namespace parley::classad {
namespace {

constexpr std::string_view kRootEnd = "</classads>";

template <typename Number>
std::optional<Value> number_in(std::string_view text, Value (*make)(Number)) {
  Number number{};
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return make(number);
}

std::optional<Value> scalar(pugi::xml_node element, std::string_view text) {
  const std::string_view tag = element.name();
  if (tag == "i") return number_in(text, Value::integer);
  if (tag == "r") return number_in(text, Value::real);
  if (tag == "at") return parse_abstime(text);
  if (tag == "un") return Value::undefined();
  if (tag == "er") return Value::error();
  if (tag == "rt") {
    if (const auto seconds = parse_reltime(text)) return Value::reltime(*seconds);
  }
  if (tag == "b") {
    const std::string_view truth = element.attribute("v").value();
    if (truth == "t" || truth == "f") return Value::boolean(truth == "t");
  }
  return std::nullopt;
}

/// Reads one XML document of a file.
class XmlReader {
 public:
  XmlReader(Document& document, std::string_view text) : document_{&document}, text_{text} {}

  void read() {
    pugi::xml_document tree;
    constexpr unsigned kOptions = pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_fragment;
    const auto result = tree.load_buffer(text_.data(), text_.size(), kOptions, pugi::encoding_utf8);
    if (!result) document_->fail(at(result.offset), std::string{"bad XML: "} + result.description());
    for (const pugi::xml_node root : children(tree, "classads")) {
      for (const pugi::xml_node ad : children(root, "c")) {
        const std::size_t line = document_->place_of(at(ad)).line;
        document_->add(line, record(ad, 0));
      }
    }
  }

 private:
  [[nodiscard]] const char* at(std::ptrdiff_t offset) const {
    return text_.data() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
  }
  [[nodiscard]] const char* at(pugi::xml_node node) const { return at(node.offset_debug() - 1); }

  /// The elements inside, which must have that tag if one is given. Stray text is refused.
  [[nodiscard]] std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view tag = {}) const {
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node child : parent) {
      const bool element = child.type() == pugi::node_element;
      if (!element && ascii::trim(child.value()).empty()) continue;
      if (!element || (!tag.empty() && tag != child.name())) {
        document_->fail(at(child),
                        tag.empty() ? "expected an element" : "expected <" + std::string{tag} + ">");
      }
      elements.push_back(child);
    }
    return elements;
  }

  [[nodiscard]] std::string text_of(pugi::xml_node element) const {
    std::string text;
    for (const pugi::xml_node child : element) {
      if (child.type() == pugi::node_element) document_->fail(at(child), "expected text, not an element");
      text += child.value();
    }
    return text;
  }

  const Record& record(pugi::xml_node element, std::size_t depth) {
    std::vector<std::string_view> names;
    std::vector<const Expr*> definitions;
    for (const pugi::xml_node attribute : children(element, "a")) {
      const auto values = children(attribute);
      names.emplace_back(attribute.attribute("n").value());
      if (names.back().empty() || values.size() != 1) {
        document_->fail(at(attribute), "expected <a n=\"Name\"> around one value");
      }
      const auto read = [&] { return &expression(values.front(), depth); };
      definitions.push_back(depth == 0 ? &document_->attribute(names.back(), read) : read());
    }
    return depth == 0 ? document_->ad(names, definitions) : document_->pool().record(names, definitions);
  }

  const Expr& list(pugi::xml_node element, std::size_t depth) {
    std::vector<const Expr*> items;
    for (const pugi::xml_node item : children(element)) items.push_back(&expression(item, depth));
    return document_->pool().list(items);
  }

  const Expr& expression(pugi::xml_node element, std::size_t depth) {
    document_->check_nesting(at(element), depth);
    const std::string_view tag = element.name();
    if (tag == "c") return record(element, depth + 1);
    if (tag == "l") return list(element, depth + 1);
    const std::string text = text_of(element);
    if (tag == "e") return document_->embedded(at(element), text);
    if (tag == "s") {
      std::string unescaped;
      if (!append_unescaped(unescaped, text)) document_->fail(at(element), "a string cannot hold a NUL byte");
      return document_->string(at(element), unescaped);
    }
    const auto value = scalar(element, ascii::trim(text));
    if (!value) document_->fail(at(element), "the element is no well-formed ClassAd value");
    return document_->pool().literal(*value);
  }

  Document* document_;
  std::string_view text_;
};

}  // namespace

// `condor_q -global` may print one XML document per schedd.
void read_xml(Document& document) {
  const std::string_view whole = document.text();
  if (const auto nul = whole.find('\0'); nul != std::string_view::npos) {
    document.fail(&whole[nul], kNulByte);
  }
  for (std::string_view rest = skip_banners(whole); !rest.empty();) {
    const auto end = rest.find(kRootEnd);
    if (end == std::string_view::npos && rest.find("<classads") == std::string_view::npos &&
        !rest.starts_with("<!--")) {
      document.fail(rest.data(), "expected <classads>");
    }
    const auto text = rest.substr(0, end == std::string_view::npos ? end : end + kRootEnd.size());
    XmlReader{document, text}.read();
    rest = skip_banners(rest.substr(text.size()));
  }
}

}  // namespace parley::classad
