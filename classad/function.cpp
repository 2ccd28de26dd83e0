#include "classad/function.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/functions/arguments.hpp"

namespace parley::classad {

const Function* find_function(const Name& name) {
  static const auto by_name = [] {
    boost::unordered_flat_map<Name, const Function*> functions;
    for (const auto family :
         {control_functions(), job_functions(), list_functions(), number_functions(), pattern_functions(),
          string_functions(), string_list_functions(), time_functions()}) {
      for (const Function& function : family) functions.emplace(Name{function.name}, &function);
    }
    return functions;
  }();
  const auto found = by_name.find(name);
  return found != by_name.end() ? found->second : nullptr;
}

}  // namespace parley::classad
