#pragma once

#include <string>
#include <vector>

#include "classad/expr_pool.hpp"

namespace parley::classad {

/// The names of an ad and of those beneath it, each once, in the order that they are printed.
[[nodiscard]] std::vector<Name> names_of(const Ad& ad);

/// Text that parses back to the same tree, reals to the last bit.
/// Throws InputError for what the old syntax cannot hold.
void append(std::string& out, const Expr& expr, Syntax syntax = Syntax::new_strings);
[[nodiscard]] std::string to_string(const Expr& expr, Syntax syntax = Syntax::new_strings);
/// The value as a literal.
[[nodiscard]] std::string to_string(const Value& value);

/// HTCondor's own spelling, as string() and unparse() must give it: reals as `%.15E`, lists as `{ 1,2 }`.
[[nodiscard]] std::string to_condor_string(const Expr& expr);
[[nodiscard]] std::string to_condor_string(const Value& value);

}  // namespace parley::classad
