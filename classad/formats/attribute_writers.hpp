#pragma once

#include <string>

#include "classad/expr.hpp"

// One attribute in each format. These throw InputError for what the format cannot hold.
namespace parley::classad {

void append_long_attribute(std::string& out, const Name& name, const Expr& definition);
void append_new_attribute(std::string& out, const Name& name, const Expr& definition);
void append_json_attribute(std::string& out, const Name& name, const Expr& definition);
void append_xml_attribute(std::string& out, const Name& name, const Expr& definition);

}  // namespace parley::classad
