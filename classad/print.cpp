#include "classad/print.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "classad/ad.hpp"
#include "classad/literal_text.hpp"
#include "classad/operators.hpp"
#include "classad/time_text.hpp"

namespace parley::classad {
namespace {

enum class Style : std::uint8_t { exact, condor };

int binding_of(const Expr& expr) {
  const auto* operation = expr.as<Operation>();
  return operation != nullptr ? notation_of(operation->op).binding : kTightest;
}

/// The order in which HTCondor holds attributes.
bool shorter_first(const Name& a, const Name& b) {
  if (a.spelling().size() != b.spelling().size()) return a.spelling().size() < b.spelling().size();
  return ascii::ILess{}(a.spelling(), b.spelling());
}

class Printer {
 public:
  Printer(std::string& out, Syntax syntax, Style style) : out_{out}, syntax_{syntax}, style_{style} {}

  void whole(const Expr& expr) {
    print(expr);
    if (must_end_at_.value_or(out_.size()) != out_.size()) {
      refuse("a string that ends in a backslash inside a larger expression");
    }
  }

  void print(const Value& value) {
    switch (value.type()) {
      case Type::undefined:
        return write("undefined");
      case Type::error:
        return write("error");
      case Type::boolean:
        return write(value.as_boolean() ? "true" : "false");
      case Type::integer:
        return write(fmt::format_int{value.as_integer()}.c_str());
      case Type::real:
        return real(value.as_real());
      case Type::string:
        return string(value.as_string());
      case Type::abstime:
        return write("absTime(\"" + abstime_text(value.as_integer(), value.zone_offset()) + "\")");
      case Type::reltime:
        return write("relTime(\"" + reltime_text(value.as_real()) + "\")");
      case Type::list:
        return list(value.as_list().items);
      case Type::ad:
        return record(*value.as_ad().ad);
    }
  }

 private:
  [[noreturn]] static void refuse(const std::string& what) {
    throw InputError{{}, "the old ClassAd syntax cannot hold " + what};
  }

  void write(std::string_view text) { out_ += text; }

  void print(const Expr& expr) {
    switch (expr.kind) {
      case Kind::literal:
        return literal(expr.as<Literal>()->value);
      case Kind::reference:
        return reference(*expr.as<Reference>());
      case Kind::operation:
        return operation(*expr.as<Operation>());
      case Kind::call:
        return call(*expr.as<Call>());
      case Kind::list:
        return list(expr.as<ListExpr>()->items);
      case Kind::record:
        return record(*expr.as<Record>()->ad);
      case Kind::deferred:
        return print(expr.as<Deferred>()->resolve());
    }
  }

  /// Parsed trees hold their own parentheses; trees built otherwise may need some.
  void operand(const Expr& expr, int least_binding) {
    const bool wrap = binding_of(expr) < least_binding;
    if (wrap) write("(");
    print(expr);
    if (wrap) write(")");
  }

  void literal(const Value& value) {
    if (style_ == Style::condor || !value.is(Type::reltime)) return print(value);
    write("relTime(");  // With a string inside, it would read back as a real.
    real(value.as_real());
    write(")");
  }

  void real(double number) {
    if (std::isnan(number)) return write("real(\"NaN\")");
    if (std::isinf(number)) return write(number > 0 ? "real(\"INF\")" : "real(\"-INF\")");
    const std::size_t start = out_.size();
    if (style_ == Style::condor && number != 0) {
      fmt::format_to(std::back_inserter(out_), "{:.15E}", number);
    } else {
      fmt::format_to(std::back_inserter(out_), "{}", number);
    }
    if (out_.find_first_of(".e", start) == std::string::npos) write(".0");
  }

  void quoted(std::string_view text, char quote) {
    out_ += quote;
    append_escaped(out_, text, quote);
    out_ += quote;
  }

  void string(std::string_view text) {
    if (syntax_ == Syntax::new_strings) return quoted(text, '"');
    out_ += '"';
    for (const char c : text) {
      if (c == '"') out_ += '\\';
      out_ += c;
    }
    out_ += '"';
    if (text.ends_with('\\') && !must_end_at_) must_end_at_ = out_.size();
  }

  void name(const Name& name) {
    if (is_plain_name(name.spelling())) return write(name.spelling());
    if (syntax_ == Syntax::old_strings) refuse("a name that needs quotes");
    quoted(name.spelling(), '\'');
  }

  void reference(const Reference& node) {
    if (node.base != nullptr) {
      operand(*node.base, kTightest);
      if (node.base->kind == Kind::literal && is_digit(out_.back())) write(" ");
    }
    if (node.base != nullptr || node.absolute) write(".");
    name(node.name);
  }

  void operation(const Operation& node) {
    const Notation notation = notation_of(node.op);
    if (node.op == Op::parentheses) return operand(*node.operands[0], kTightest + 1);
    if (notation.operands == 1) return prefixed(node);
    operand(*node.operands[0], notation.binding + (notation.groups_right ? 1 : 0));
    if (node.op == Op::subscript) {
      write("[");
      print(*node.operands[1]);
      return write("]");
    }
    write(" ");
    write(symbol(node.op));
    write(" ");
    if (node.op == Op::conditional) {
      print(*node.operands[1]);
      write(" : ");
    }
    operand(*node.operands.back(), notation.binding + (notation.groups_right ? 0 : 1));
  }

  [[nodiscard]] std::string_view symbol(Op op) const {
    if (style_ == Style::condor && op == Op::is) return "is";
    if (style_ == Style::condor && op == Op::isnt) return "isnt";
    if (style_ == Style::condor && op == Op::loose_elvis) return "?:";
    return notation_of(op).symbol;
  }

  void prefixed(const Operation& node) {
    if (style_ == Style::condor) write(" ");
    write(symbol(node.op));
    const std::size_t start = out_.size();
    operand(*node.operands[0], notation_of(node.op).binding);
    // A sign that touches a number is part of it.
    if (style_ == Style::exact && node.op == Op::negate && is_digit(out_[start])) out_.insert(start, " ");
  }

  void items(std::span<const Expr* const> nodes) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (i > 0) write(",");
      print(*nodes[i]);
    }
  }

  void call(const Call& node) {
    name(node.name);
    write("(");
    items(node.arguments);
    write(")");
  }

  void list(std::span<const Expr* const> nodes) {
    write("{ ");
    items(nodes);
    write(" }");
  }

  void record(const Ad& ad) {
    std::vector<Name> names = names_of(ad);
    if (style_ == Style::condor) std::ranges::sort(names, shorter_first);
    write("[ ");
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (i > 0) write("; ");
      name(names[i]);
      write(" = ");
      print(*ad.find(names[i]));
    }
    write(" ]");
  }

  std::string& out_;
  Syntax syntax_;
  Style style_;
  std::optional<std::size_t> must_end_at_;  ///< In the old syntax, `\"` closes a string only at the very end.
};

}  // namespace

std::vector<Name> names_of(const Ad& ad) {
  std::vector<Name> names = ad.base() != nullptr ? names_of(*ad.base()) : std::vector<Name>{};
  for (const Name& name : ad.layout().names()) {
    if (ad.base() == nullptr || !ad.base()->defines(name)) names.push_back(name);
  }
  return names;
}

void append(std::string& out, const Expr& expr, Syntax syntax) {
  Printer{out, syntax, Style::exact}.whole(expr);
}

std::string to_string(const Expr& expr, Syntax syntax) {
  std::string text;
  append(text, expr, syntax);
  return text;
}

std::string to_string(const Value& value) {
  std::string text;
  Printer{text, Syntax::new_strings, Style::exact}.print(value);
  return text;
}

std::string to_condor_string(const Expr& expr) {
  std::string text;
  Printer{text, Syntax::new_strings, Style::condor}.whole(expr);
  return text;
}

std::string to_condor_string(const Value& value) {
  std::string text;
  Printer{text, Syntax::new_strings, Style::condor}.print(value);
  return text;
}

}  // namespace parley::classad
