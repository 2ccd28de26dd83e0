#include "classad/grammar.hpp"

#include <memory>

#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/analyze.hpp>

#include "classad/tree_builder.hpp"

namespace parley::classad {
namespace {

namespace pegtl = tao::pegtl;

// Once a rule's first token has matched, the rest `must`. So nothing longer than a token is read twice, and
// no action needs undoing. Tokens take the blanks that follow them.
namespace rule {
using namespace pegtl;

/// Matches nothing, and only in the old syntax.
struct InOldSyntax : success {
  template <apply_mode, rewind_mode, template <typename...> class, template <typename...> class,
            typename Input>
  static bool match(Input& /*in*/, const TreeBuilder& builder) {
    return builder.syntax() == Syntax::old_strings;
  }
};

// clang-format off
struct Comment : sor<seq<two<'/'>, until<eolf>>, seq<string<'/', '*'>, until<string<'*', '/'>>>> {};
struct Blanks : star<sor<space, Comment>> {};
template <char... Text> struct Token : seq<string<Text...>, Blanks> {};
template <char... Text> struct Word : seq<istring<Text...>, not_at<identifier_other>> {};

struct Digits : plus<digit> {};
struct Exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, Digits> {};
struct Real : seq<opt<one<'-'>>, sor<seq<star<digit>, one<'.'>, Digits, opt<Exponent>>,
                                     seq<Digits, Exponent>>> {};
struct Integer : seq<opt<one<'-'>>, sor<one<'0'>, Digits>> {};
struct NumberEnd : not_at<sor<identifier_other, one<'.'>>> {};
struct NumberStart : at<opt<one<'-'>>, opt<one<'.'>>, digit> {};
struct Number : seq<NumberStart, sor<Real, Integer>, must<NumberEnd>> {};

template <char Quote> struct Escaped : star<sor<seq<one<'\\'>, any>, not_one<Quote>>> {};
struct OldText : star<sor<seq<string<'\\', '"'>, not_at<star<space>, eof>>, not_one<'"'>>> {};
struct CloseString : one<'"'> {};
struct Piece : seq<one<'"'>, sor<seq<InOldSyntax, OldText>, Escaped<'"'>>, must<CloseString>> {};
struct String : plus<Piece, star<space>> {};

struct True : Word<'t', 'r', 'u', 'e'> {};
struct False : Word<'f', 'a', 'l', 's', 'e'> {};
struct Undefined : Word<'u', 'n', 'd', 'e', 'f', 'i', 'n', 'e', 'd'> {};
struct Error : Word<'e', 'r', 'r', 'o', 'r'> {};
struct Constant : sor<True, False, Undefined, Error> {};
struct Is : Word<'i', 's'> {};
struct Isnt : Word<'i', 's', 'n', 't'> {};

struct PlainName : seq<not_at<sor<Constant, Is, Isnt>>, identifier> {};
struct CloseName : one<'\''> {};
struct QuotedName : seq<one<'\''>, Escaped<'\''>, must<CloseName>> {};
struct AnyName : seq<sor<PlainName, QuotedName>, Blanks> {};

struct Expression;
template <char Bracket> struct OpenItems : Token<Bracket> {};
struct CloseCall : one<')'> {};
struct CloseList : one<'}'> {};
struct CloseAd : one<']'> {};
struct CloseGroup : one<')'> {};
struct CloseSubscript : one<']'> {};
struct Assign : Token<'='> {};
struct Colon : Token<':'> {};

template <typename Close, typename Separator>
struct Items : sor<Close, seq<list<Expression, Separator>, must<Close>>> {};
struct Arguments : seq<OpenItems<'('>, Items<CloseCall, sor<Token<','>, Token<';'>>>> {};
struct ListLiteral : seq<OpenItems<'{'>, Items<CloseList, Token<','>>> {};
struct Attribute : seq<AnyName, must<Assign>, Expression> {};
struct AdLiteral : seq<OpenItems<'['>, list<opt<Attribute>, Token<';'>>, must<CloseAd>> {};
struct Group : seq<Token<'('>, Expression, must<CloseGroup>> {};
struct BareReference : success {};
struct AbsoluteReference : seq<Token<'.'>, must<AnyName>> {};
struct Primary : sor<Group, String, Number, Constant, seq<AnyName, sor<Arguments, BareReference>>,
                     ListLiteral, AdLiteral, AbsoluteReference> {};

struct Selection : seq<Token<'.'>, must<AnyName>> {};
struct Subscript : seq<Token<'['>, Expression, must<CloseSubscript>, Blanks> {};
struct Postfix : seq<must<Primary>, Blanks, star<sor<Selection, Subscript>>> {};

template <Op Operator, char Symbol> struct Prefix : Token<Symbol> {};
struct Operand : seq<star<not_at<NumberStart>, sor<Prefix<Op::logical_not, '!'>, Prefix<Op::negate, '-'>,
                                                   Prefix<Op::plus, '+'>, Prefix<Op::bit_not, '~'>>>,
                     Postfix> {};

template <Op Operator, typename Spelling> struct Infix : seq<Spelling, Blanks> {};
template <Op Operator, char... Symbol> using Sign = Infix<Operator, string<Symbol...>>;
struct Binary : sor<
    Sign<Op::logical_and, '&', '&'>, Sign<Op::logical_or, '|', '|'>,
    Sign<Op::equal, '=', '='>, Sign<Op::not_equal, '!', '='>,
    Sign<Op::is, '=', '?', '='>, Sign<Op::isnt, '=', '!', '='>, Infix<Op::is, Is>, Infix<Op::isnt, Isnt>,
    Sign<Op::greater_equal, '>', '='>, Sign<Op::shift_right_unsigned, '>', '>', '>'>,
    Sign<Op::shift_right, '>', '>'>, Sign<Op::greater, '>'>,
    Sign<Op::less_equal, '<', '='>, Sign<Op::shift_left, '<', '<'>, Sign<Op::less, '<'>,
    Sign<Op::add, '+'>, Sign<Op::subtract, '-'>, Sign<Op::multiply, '*'>, Sign<Op::modulo, '%'>,
    Infix<Op::divide, seq<one<'/'>, not_at<one<'*'>>>>,
    Sign<Op::bit_and, '&'>, Sign<Op::bit_xor, '^'>, Sign<Op::bit_or, '|'>> {};
struct Choice : sor<Infix<Op::loose_elvis, seq<Token<'?'>, one<':'>>>,
                    seq<Sign<Op::conditional, '?'>, Expression, must<Colon>>> {};
struct Elvis : seq<Sign<Op::elvis, '?', ':'>, Postfix> {};

struct Begin : success {};
struct Expression : seq<Begin, Operand, star<sor<Elvis, seq<sor<Binary, Choice>, Operand>>>> {};
struct End : eof {};
struct WholeText : seq<Blanks, Expression, must<End>> {};
// clang-format on

}  // namespace rule

// Messages never quote the text, which may be a secret.
// clang-format off
template <typename Rule> constexpr const char* kComplaint = nullptr;
template <> constexpr auto kComplaint<rule::Primary> = "expected a value, a name or '('";
template <> constexpr auto kComplaint<rule::AnyName> = "expected a name after '.'";
template <> constexpr auto kComplaint<rule::NumberEnd> =
    "malformed number: numbers are decimal, without a unit, leading zeros or a final '.'";
template <> constexpr auto kComplaint<rule::CloseString> = "the string lacks its closing quote";
template <> constexpr auto kComplaint<rule::CloseName> = "the name lacks its closing quote";
template <> constexpr auto kComplaint<rule::CloseCall> = "expected ',' or ')'";
template <> constexpr auto kComplaint<rule::CloseList> = "expected ',' or '}'";
template <> constexpr auto kComplaint<rule::CloseAd> = "expected ';' or ']'";
template <> constexpr auto kComplaint<rule::CloseGroup> = "expected ')'";
template <> constexpr auto kComplaint<rule::CloseSubscript> = "expected ']'";
template <> constexpr auto kComplaint<rule::Assign> = "expected '=' after the attribute's name";
template <> constexpr auto kComplaint<rule::Colon> = "expected ':'";
template <> constexpr auto kComplaint<rule::End> = "expected an operator or the end of the expression";
// clang-format on

template <typename Rule>
struct Complain : pegtl::normal<Rule> {
  template <typename Input>
  [[noreturn]] static void raise(const Input& in, const TreeBuilder& /*builder*/) {
    static_assert(kComplaint<Rule> != nullptr);
    const bool open_comment = std::string_view{in.current(), in.size()}.starts_with("/*");
    throw SyntaxError{in.current(), open_comment ? "the comment lacks its closing '*/'" : kComplaint<Rule>};
  }
};

/// An action that takes one step of the builder.
template <auto Step, auto... Given>
struct Do {
  template <typename Input>
  static void apply(const Input& in, TreeBuilder& builder) {
    builder.move_to(in.begin());
    (builder.*Step)(Given...);
  }
};

/// An action whose step also takes the matched text.
template <auto Step, auto... Given>
struct Pass {
  template <typename Input>
  static void apply(const Input& in, TreeBuilder& builder) {
    builder.move_to(in.begin());
    (builder.*Step)(in.string_view(), Given...);
  }
};

using B = TreeBuilder;
// clang-format off
template <typename Rule> struct Build : pegtl::nothing<Rule> {};
template <> struct Build<rule::Real> : Pass<&B::real> {};
template <> struct Build<rule::Integer> : Pass<&B::integer> {};
template <> struct Build<rule::True> : Do<&B::boolean, true> {};
template <> struct Build<rule::False> : Do<&B::boolean, false> {};
template <> struct Build<rule::Undefined> : Do<&B::undefined> {};
template <> struct Build<rule::Error> : Do<&B::error> {};
template <> struct Build<rule::OldText> : Pass<&B::text, Syntax::old_strings> {};
template <char Quote> struct Build<rule::Escaped<Quote>> : Pass<&B::text, Syntax::new_strings> {};
template <> struct Build<rule::String> : Do<&B::end_string> {};
template <> struct Build<rule::PlainName> : Pass<&B::name> {};
template <> struct Build<rule::QuotedName> : Do<&B::end_quoted_name> {};
template <> struct Build<rule::BareReference> : Do<&B::reference, false> {};
template <> struct Build<rule::AbsoluteReference> : Do<&B::reference, true> {};
template <> struct Build<rule::Selection> : Do<&B::select> {};
template <char Bracket> struct Build<rule::OpenItems<Bracket>> : Do<&B::begin_items> {};
template <> struct Build<rule::Arguments> : Do<&B::end_call> {};
template <> struct Build<rule::ListLiteral> : Do<&B::end_list> {};
template <> struct Build<rule::AdLiteral> : Do<&B::end_record> {};
template <> struct Build<rule::Group> : Do<&B::apply, Op::parentheses> {};
template <> struct Build<rule::Subscript> : Do<&B::apply, Op::subscript> {};
template <Op Operator, char Symbol> struct Build<rule::Prefix<Operator, Symbol>> : Do<&B::prefix, Operator> {};
template <Op Operator, typename Text> struct Build<rule::Infix<Operator, Text>> : Do<&B::infix, Operator> {};
template <> struct Build<rule::Begin> : Do<&B::begin_expression> {};  // Guards the depth of recursion.
template <> struct Build<rule::Expression> : Do<&B::end_expression> {};
// clang-format on

/// Gives the length matched.
template <typename Rule, template <typename...> class Action, typename... States>
std::size_t match(std::string_view text, States&... states) {
  pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf_crlf, const char*> in{text, ""};
  pegtl::parse<Rule, Action, Complain>(in, states...);
  return text.size() - in.size();
}

}  // namespace

void match_expression(std::string_view text, TreeBuilder& builder) {
  match<rule::WholeText, Build>(text, builder);
}

std::size_t match_ad(std::string_view text, TreeBuilder& builder) {
  if (!text.starts_with('['))
    throw SyntaxError{std::to_address(text.begin()), "expected '[', the start of an ad"};
  return match<rule::AdLiteral, Build>(text, builder);
}

std::size_t match_blanks(std::string_view text) {
  return match<rule::Blanks, pegtl::nothing>(text);
}

std::size_t count_grammar_problems() {
  return pegtl::analyze<rule::WholeText>();
}

}  // namespace parley::classad
