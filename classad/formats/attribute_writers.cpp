#include "classad/formats/attribute_writers.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <simdjson.h>

#include "classad/ad.hpp"
#include "classad/formats/json_string.hpp"
#include "classad/literal_text.hpp"
#include "classad/print.hpp"
#include "classad/time_text.hpp"

namespace parley::classad {
namespace {

bool is_utf8(std::string_view text) {
  return simdjson::validate_utf8(text.data(), text.size());
}

bool is_control(char c) {
  return static_cast<unsigned char>(c) < ' ';
}

// JSON libraries cannot write the `\/` that marks an expression, so strings are escaped here.
void append_json_text(std::string& out, std::string_view text) {
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (is_control(c)) {
      fmt::format_to(std::back_inserter(out), "\\u{:04x}", int{c});
    } else {
      out += c;
    }
  }
}

/// Any other string is written as an expression, so that it keeps its meaning through jq and the like.
bool is_safe_json_string(std::string_view text) {
  return is_utf8(text) && !looks_like_expression(text);
}

/// False, with nothing appended, if JSON has no such value.
bool append_json_literal(std::string& out, const Literal& literal) {
  const Value& value = literal.value;
  if (value.is(Type::undefined)) {
    out += "null";
  } else if (value.is(Type::string) && is_safe_json_string(value.as_string())) {
    out += '"';
    append_json_text(out, value.as_string());
    out += '"';
  } else if (value.number() && std::isfinite(*value.number())) {
    append(out, literal);
  } else {
    return false;
  }
  return true;
}

void append_json(std::string& out, const Expr& expr) {
  if (const auto* literal = expr.as<Literal>(); literal != nullptr && append_json_literal(out, *literal))
    return;
  std::string_view separator;
  if (const auto* list = expr.as<ListExpr>()) {
    out += '[';
    for (const Expr* item : list->items) append_json(out += std::exchange(separator, ", "), *item);
    out += ']';
  } else if (const auto* record = expr.as<Record>()) {
    out += '{';
    for (const Name& name : names_of(*record->ad)) {
      append_json_attribute(out += std::exchange(separator, ", "), name, *record->ad->find(name));
    }
    out += '}';
  } else {
    out += R"("\/Expr()";
    append_json_text(out, to_string(expr));
    out += R"()\/")";
  }
}

void append_xml_text(std::string& out, std::string_view text) {
  for (const char c : text) {
    switch (c) {
      case '&':
        out += "&amp;";
        break;
      case '<':
        out += "&lt;";
        break;
      case '>':
        out += "&gt;";
        break;
      case '"':
        out += "&quot;";
        break;
      default:
        out += c;
    }
  }
}

void append_element(std::string& out, std::string_view tag, std::string_view text) {
  fmt::format_to(std::back_inserter(out), "<{}>", tag);
  append_xml_text(out, text);
  fmt::format_to(std::back_inserter(out), "</{}>", tag);
}

void append_xml_literal(std::string& out, const Literal& literal) {
  const Value& value = literal.value;
  if (value.is(Type::undefined)) {
    out += "<un/>";
  } else if (value.is(Type::error)) {
    out += "<er/>";
  } else if (value.is(Type::boolean)) {
    out += value.as_boolean() ? R"(<b v="t"/>)" : R"(<b v="f"/>)";
  } else if (value.is(Type::string)) {
    std::string escaped;
    append_escaped(escaped, value.as_string(), '\\');
    append_element(out, "s", escaped);
  } else if (value.is(Type::abstime)) {
    append_element(out, "at", abstime_text(value.as_integer(), value.zone_offset()));
  } else if (value.number() && std::isfinite(*value.number())) {
    append_element(out, value.is(Type::integer) ? "i" : "r", to_string(literal));
  } else {
    append_element(out, "e", to_string(literal));
  }
}

void append_xml(std::string& out, const Expr& expr) {
  if (const auto* literal = expr.as<Literal>()) {
    append_xml_literal(out, *literal);
  } else if (const auto* list = expr.as<ListExpr>()) {
    out += "<l>";
    for (const Expr* item : list->items) append_xml(out, *item);
    out += "</l>";
  } else if (const auto* record = expr.as<Record>()) {
    out += "<c>";
    for (const Name& name : names_of(*record->ad)) append_xml_attribute(out, name, *record->ad->find(name));
    out += "</c>";
  } else {
    append_element(out, "e", to_string(expr));
  }
}

}  // namespace

void append_long_attribute(std::string& out, const Name& name, const Expr& definition) {
  if (!is_identifier(name.spelling()))
    throw InputError{{}, "the long format cannot hold a name that needs quotes"};
  out += name.spelling();
  out += " = ";
  const std::size_t start = out.size();
  append(out, definition, Syntax::old_strings);
  if (out.find('\n', start) != std::string::npos)
    throw InputError{{}, "the long format cannot hold a line break"};
}

void append_new_attribute(std::string& out, const Name& name, const Expr& definition) {
  append(out, Reference{{Kind::reference, false}, false, name});
  out += " = ";
  append(out, definition);
}

void append_json_attribute(std::string& out, const Name& name, const Expr& definition) {
  if (!is_utf8(name.spelling())) throw InputError{{}, "JSON cannot hold a name that is not UTF-8"};
  out += '"';
  append_json_text(out, name.spelling());
  out += "\": ";
  append_json(out, definition);
}

void append_xml_attribute(std::string& out, const Name& name, const Expr& definition) {
  if (!is_utf8(name.spelling()) || std::ranges::any_of(name.spelling(), is_control)) {
    throw InputError{{}, "XML cannot hold a name that is not printable UTF-8"};
  }
  out += "<a n=\"";
  append_xml_text(out, name.spelling());
  out += "\">";
  append_xml(out, definition);
  out += "</a>";
}

}  // namespace parley::classad
