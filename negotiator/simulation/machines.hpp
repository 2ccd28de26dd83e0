#pragma once

#include <string>

#include "classad/formats/ad_file.hpp"
#include "classad/vocabulary.hpp"
#include "negotiator/cycle/vacant_slots.hpp"
#include "negotiator/simulation/workload.hpp"

namespace parley::simulation {

/// A static or partitionable slot without jobs.
struct Machine {
  std::string name;
  classad::Ad ad;
  const match::Resources* resources;
  match::Amounts amounts;
  bool is_partitionable;
  bool has_consumption_policy;
  bool lists_children = false;

  /// The amount of one resource among some of this machine's; 0 if it has no such resource.
  [[nodiscard]] double amount_of(const classad::Name& resource, const match::Amounts& some) const;
};

/// The pool that every run starts from. It borrows from the dump.
class Machines {
 public:
  /// Throws InputError.
  Machines(const classad::AdFile& dump, const cycle::CycleSettings& settings, classad::ExprPool& expressions);

  [[nodiscard]] const IndexedVector<MachineIndex, Machine>& all() const { return machines_; }
  [[nodiscard]] double total_of(const classad::Name& resource,
                                const classad::Expr* constraint = nullptr) const;
  /// They are left out, since they offer the cores of other slots a second time.
  [[nodiscard]] std::size_t backfill_slots() const { return backfill_slots_; }

 private:
  [[nodiscard]] classad::Ad in_one_layer(const classad::Ad& slot);
  [[nodiscard]] classad::Ad completed(const Machine& machine, classad::ExprPool& expressions);

  classad::Arena arena_;
  cycle::Snapshot dumped_;
  cycle::VacantSlots vacant_;
  classad::Vocabulary vocabulary_{arena_};
  match::ResourceCatalog catalog_;
  IndexedVector<MachineIndex, Machine> machines_;
  std::size_t backfill_slots_ = 0;
};

}  // namespace parley::simulation
