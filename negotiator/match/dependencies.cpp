#include "negotiator/match/dependencies.hpp"

#include <algorithm>
#include <cassert>

#include "negotiator/match/dictionary.hpp"

namespace parley::match {

bool hides_keyword(const Ad& ad) {
  static constexpr Name kKeywords[] = {Name{"my"}, Name{"self"}, Name{"target"}, Name{"other"}};
  return std::ranges::any_of(kKeywords, [&](const Name& keyword) { return ad.defines(keyword); });
}

class Dependencies::Walk {
 public:
  Walk(Dependencies& known, const Ad* job, SlotSubset subset, bool anywhere)
      : known_{known}, job_{job}, subset_{subset}, anywhere_{anywhere} {
    ++known_.walks_;
  }

  Reach from(const Mentions& roots, Side side) && {
    pending_.emplace_back(&roots, side);
    while (!pending_.empty()) {
      const auto [mentions, holder] = pending_.back();
      pending_.pop_back();
      found_.traits |= mentions->traits;
      for (const Mention& mention : mentions->names) follow(mention, holder);
    }
    return std::move(found_);
  }

 private:
  void follow(const Mention& mention, Side holder) {
    const Where where = anywhere_ ? Where::anywhere : mention.where;
    if (where != Where::other) visit(mention.name, holder);
    if (where == Where::own || (where == Where::own_then_other && surely_defined(mention.name, holder)))
      return;
    visit(mention.name, opposite(holder));
  }

  bool surely_defined(const Name& name, Side side) {
    if (side == Side::job) return job_ != nullptr && job_->defines(name);
    const std::size_t slots = known_.slot_attribute(name).defined_by(SlotSubset::all);
    return slots != 0 && slots == known_.slot_count_;
  }

  bool is_new(std::uint64_t& last_walk) const {
    return std::exchange(last_walk, known_.walks_) != known_.walks_;
  }

  void visit(const Name& name, Side side) {
    if (side == Side::job) {
      const auto known = known_.job_names_.find(name);
      if (known == known_.job_names_.end() || !is_new(known->second)) return;
      const Expr* definition = job_ != nullptr ? job_->find(name) : nullptr;
      found_.job_attributes.emplace_back(name, definition);
      if (definition != nullptr && !definition->constant)
        pending_.emplace_back(&known_.mentions(*definition), side);
    } else {
      SlotAttribute& attribute = known_.slot_attribute(name);
      if (attribute.defined_by(subset_) == 0 || !is_new(attribute.last_walk)) return;
      found_.reads_slot = true;
      found_.reads_carved |= attribute.carved;
      if (attribute.has_dead_ends) known_.drop_dead_ends(attribute);
      if (!attribute.expressions.empty()) pending_.emplace_back(&attribute.mentions, side);
    }
  }

  Dependencies& known_;
  const Ad* job_;
  SlotSubset subset_;
  bool anywhere_;
  boost::container::small_vector<std::pair<const Mentions*, Side>, 16> pending_;
  Reach found_;
};

// Collects the slots' names and definitions in one pass. Looking each name up in every slot instead would
// miss the processor's cache each time.
class Dependencies::SlotScanner {
 public:
  explicit SlotScanner(Dependencies& known) : known_{known} {}

  void add(const Ad& ad, bool occupied) {
    layers_.assign({occupied ? 1U : 0U});
    for (const Ad* layer = &ad; layer != nullptr; layer = layer->base()) layers_.push_back(add_layer(*layer));
    const auto [entry, fresh] = kinds_.try_emplace(layers_, known_.same_names_.size());
    if (fresh) {
      known_.same_names_.push_back({occupied, 0});
      for (const std::uint64_t layout : std::span{layers_}.subspan(1))
        known_.layout_users_[layout].push_back(entry->second);
    }
    ++known_.same_names_[entry->second].count;
    ++known_.slot_count_;
  }

 private:
  struct KnownLayout {
    std::uint32_t number;
    Ad previous;
  };

  // Returns the number of its layout.
  std::uint32_t add_layer(const Ad& layer) {
    const auto names = layer.layout().names();
    const auto next = static_cast<std::uint32_t>(layouts_.size());
    const auto [entry, fresh] = layouts_.try_emplace(&layer.layout(), KnownLayout{next, layer});
    auto& [number, previous] = entry->second;
    if (fresh) known_.layout_users_.emplace_back();
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Expr* definition = &layer.stored_at(i);
      if (fresh) {
        SlotName& scanned = known_.slot_names_[names[i]];
        scanned.layouts.push_back(number);
        note(scanned, definition);
      } else if (definition != &previous.stored_at(i) && definition->kind != classad::Kind::literal) {
        note(known_.slot_names_[names[i]], definition);
      }
    }
    previous = layer;
    return number;
  }

  static void note(SlotName& scanned, const Expr* definition) {
    if (definition->kind != classad::Kind::literal &&
        (scanned.stored.empty() || scanned.stored.back() != definition))
      scanned.stored.push_back(definition);
  }

  Dependencies& known_;
  boost::unordered_flat_map<const classad::Layout*, KnownLayout> layouts_;
  KeyMap<std::uint32_t> kinds_;
  Key layers_;
};

Dependencies::Dependencies(std::span<const Slot> slots) {
  SlotScanner scanner{*this};
  boost::unordered_flat_set<const Resources*> carved;
  boost::unordered_flat_set<const Resources*> partitionable;
  bool has_claims = false;
  for (const Slot& slot : slots) {
    scanner.add(slot.ad, slot.occupant != kNobody);
    for (const Child& child : slot.children) scanner.add(child.ad, true);
    has_claims |= slot.occupant != kNobody || !slot.children.empty();
    if (slot.resources != nullptr) partitionable.insert(slot.resources);
    if (slot.carved) carved.insert(slot.resources);
  }
  // A slot that is not carved is still judged with more resources when its claims may be preempted.
  for (const Resources* resources : has_claims ? partitionable : carved) {
    for (const Resource& resource : resources->list) {
      carved_names_.insert(resource.name);
      device_lists_.insert(resource.available);
    }
  }
}

void Dependencies::add_job_layout(const classad::Layout& layout) {
  if (!job_layouts_.insert(&layout).second) return;
  assert(!has_answered_);
  for (const Name& name : layout.names()) job_names_.try_emplace(name, 0);
}

bool Dependencies::any_slot_defines(const Name& name, SlotSubset subset) {
  if (!slot_names_.contains(name)) return false;
  return subset == SlotSubset::all || slot_attribute(name).defined_by(subset) != 0;
}

const Mentions& Dependencies::mentions(const Expr& expr) {
  const auto [entry, fresh] = mentions_.try_emplace(&expr);
  if (fresh) entry->second = mentions_of(expr);
  return entry->second;
}

Reach Dependencies::reach(const Mentions& roots, Side side, const Ad* job, SlotSubset subset) {
  has_answered_ = true;
  Reach found = Walk{*this, job, subset, false}.from(roots, side);
  if (!found.traits.uses_nested_scopes) return found;
  // Inside a nested ad or list, MY and TARGET may mean something else, so seek every name in both ads.
  return Walk{*this, job, subset, true}.from(roots, side);
}

Dependencies::SlotAttribute& Dependencies::slot_attribute(const Name& name) {
  const auto known = slot_names_.find(name);
  if (known == slot_names_.end()) return of_no_slot_;
  SlotName& scanned = known->second;
  if (!scanned.attribute) scanned.attribute = describe(known->first, scanned);
  return *scanned.attribute;
}

// Each GPU has an attribute of its own, so AvailableGPUs mentions as many names as the pool has devices. A
// walk learns nothing from a name that leads no further, and must not visit them all for each job.
void Dependencies::drop_dead_ends(SlotAttribute& attribute) {
  attribute.has_dead_ends = false;
  std::vector<Mention> kept;
  std::ranges::copy_if(attribute.mentions.names, std::back_inserter(kept), [&](const Mention& mention) {
    if (any_job_defines(mention.name)) return true;
    const SlotAttribute& next = slot_attribute(mention.name);
    return next.carved || !next.mentions.names.empty() || next.mentions.traits.any();
  });
  attribute.mentions.names = std::move(kept);
}

std::unique_ptr<Dependencies::SlotAttribute> Dependencies::describe(const Name& name,
                                                                    const SlotName& scanned) {
  SlotAttribute attribute;
  // Several layers of one slot may have the name.
  boost::unordered_flat_set<std::uint32_t> counted;
  for (const std::uint32_t layout : scanned.layouts) {
    for (const std::uint32_t users : layout_users_[layout]) {
      if (counted.insert(users).second)
        attribute.defined[same_names_[users].occupied ? 1 : 0] += same_names_[users].count;
    }
  }
  // The devices of preempted claims join their parent's list.
  attribute.carved = carved_names_.contains(name) ||
                     (device_lists_.contains(name) && attribute.defined_by(SlotSubset::occupied) != 0);
  boost::unordered_flat_set<const Expr*> seen;
  for (const Expr* stored : scanned.stored) {
    const auto* deferred = stored->as<classad::Deferred>();
    const Expr* definition = deferred != nullptr ? &deferred->resolve() : stored;
    if (definition->kind != classad::Kind::literal && seen.insert(definition).second)
      attribute.expressions.push_back(definition);
  }
  boost::unordered_flat_set<std::pair<Name, Where>> mentioned;
  for (const Expr* definition : attribute.expressions) {
    if (definition->constant) continue;
    const Mentions& each = mentions(*definition);
    attribute.mentions.traits |= each.traits;
    for (const Mention& mention : each.names) {
      if (mentioned.emplace(mention.name, mention.where).second) attribute.mentions.names.push_back(mention);
    }
  }
  return std::make_unique<SlotAttribute>(std::move(attribute));
}

}  // namespace parley::match
