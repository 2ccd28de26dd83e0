#include "negotiator/cycle/partitions/seat_slots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "negotiator/cycle/model/partition_knobs.hpp"
#include "negotiator/match/dictionary.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::cycle {
namespace {

/// Finds a slot's partition. Slots that agree on all that the expressions read share the answer.
class Usher {
 public:
  explicit Usher(const CycleInputs& inputs)
      : partitions_{inputs.settings.partitions},
        evaluator_{inputs.settings.environment(inputs.pool.now)},
        first_errors_(partitions_.size()),
        budgets_(partitions_.size()) {
    for (const Partition& partition : partitions_) {
      if (partition.expression == nullptr) continue;
      const match::Mentions mentions = match::mentions_of(*partition.expression);
      may_share_ &= !mentions.traits.any();
      for (const match::Mention& mention : mentions.names) {
        if (std::ranges::count(names_, mention.name) == 0) names_.push_back(mention.name);
      }
    }
  }

  PartitionId partition_of(const classad::Ad& slot) {
    if (!may_share_) return evaluate(slot);
    key_.clear();
    for (const classad::Name& name : names_) {
      const classad::Expr* definition = slot.find(name);
      if (definition != nullptr && !definition->constant) return evaluate(slot);
      dictionary_.append(key_, definition);
    }
    const auto known = known_.find(key_);
    return known != known_.end() ? known->second : known_[key_] = evaluate(slot);
  }

  /// The name of the first slot for which the partition's expression was an error.
  [[nodiscard]] const std::optional<std::string>& first_error(PartitionId id) const {
    return first_errors_[id];
  }

 private:
  PartitionId evaluate(const classad::Ad& slot) {
    const auto last = static_cast<PartitionId>(partitions_.size() - 1);
    for (PartitionId id = 0; id < last; ++id) {
      if (partitions_[id].expression == nullptr) continue;
      const auto judge = [&] { return evaluator_.evaluate(*partitions_[id].expression, slot); };
      const classad::Value value = budgets_[id].spend(evaluator_, judge, classad::Value::error());
      if (value.holds()) return id;
      if (!value.number() && !value.is(classad::Type::undefined) && !first_errors_[id])
        first_errors_[id] = SlotAd{slot, evaluator_}.name();
    }
    return last;
  }

  std::span<const Partition> partitions_;
  classad::Evaluator evaluator_;
  std::vector<std::optional<std::string>> first_errors_;
  std::vector<match::StepBudget> budgets_;
  std::vector<classad::Name> names_;
  bool may_share_ = true;
  match::Dictionary dictionary_;
  match::Key key_;
  match::KeyMap<PartitionId> known_;
};

void warn_of_faulty_partitions(const Seating& seating, const Usher& usher, CycleParts& whole) {
  const std::vector<Partition>& partitions = whole.inputs.settings.partitions;
  const auto is_in_pool = [&](SlotPosition slot) { return whole.table[slot].in_pool; };
  for (std::size_t id = 0; id < partitions.size(); ++id) {
    const std::string& name = partitions[id].name;
    if (const auto& slot = usher.first_error(static_cast<PartitionId>(id))) {
      whole.warnings.add(
          fmt::format("{}{} is an error for slot {:.200}, so partition {} does not take such slots",
                      kPartitionKnobPrefix, name, *slot, name));
    } else if (partitions[id].expression != nullptr && whole.table.totals().slots > 0 &&
               std::ranges::none_of(seating.slots[id], is_in_pool)) {
      whole.warnings.add(fmt::format("partition {} has no slots", name));
    }
  }
}

}  // namespace

Seating seat_slots(CycleParts& whole) {
  const SlotTable& table = whole.table;
  Seating seating{table.parents()};
  seating.seats.resize(table.size());
  seating.slots.resize(whole.inputs.settings.partitions.size());
  Usher usher{whole.inputs};
  for (const SlotPosition slot : table.positions()) {
    if (seating.parents.parent_or_self(slot) == slot)
      seating.seats[slot].partition = usher.partition_of(table.ad(slot));
  }
  for (const SlotPosition slot : table.positions()) {
    const PartitionId id = seating.seats[seating.parents.parent_or_self(slot)].partition;
    seating.seats[slot] = {id, static_cast<std::uint32_t>(seating.slots[id].size())};
    seating.slots[id].push_back(slot);
  }
  warn_of_faulty_partitions(seating, usher, whole);
  return seating;
}

}  // namespace parley::cycle
