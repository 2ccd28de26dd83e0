#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "classad/evaluator.hpp"
#include "classad/expr_pool.hpp"
#include "negotiator/match/overlay.hpp"

namespace parley::match {

/// The attribute names that belong to one resource, with those of Cpus or GPUs as examples.
struct Resource {
  Name name;                 ///< Cpus
  Name request;              ///< RequestCpus
  Name consumption;          ///< ConsumptionCpus
  Name of_children;          ///< ChildCpus
  Name total;                ///< TotalSlotCpus
  Name available;            ///< AvailableGPUs
  const Expr* as_requested;  ///< TARGET.RequestCpus
};

/// The resources in a slot's MachineResources. As in HTCondor, Swap is left out.
struct Resources {
  std::vector<Resource> list;
  // Layouts for overlays, each in the order of `list`.
  const classad::Layout* names;
  const classad::Layout* requests;
  const classad::Layout* names_and_consumptions;
};

/// One amount per entry of a Resources list.
using Amounts = boost::container::small_vector<double, 4>;

/// Shares one Resources among the slots that name the same ones.
class ResourceCatalog {
 public:
  [[nodiscard]] const Resources& of(const Ad& slot, classad::Evaluator& evaluator);

 private:
  Resources make(std::string_view names);

  classad::Arena arena_;
  classad::ExprPool expressions_;
  std::map<std::string, Resources, std::less<>> known_;
};

/// Whether the slot defines Consumption<Resource> for every resource.
[[nodiscard]] bool has_consumption_policy(const Ad& slot, const Resources& resources);

}  // namespace parley::match
