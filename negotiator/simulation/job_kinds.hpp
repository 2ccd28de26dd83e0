#pragma once

#include <span>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/vocabulary.hpp"
#include "negotiator/match/mentions.hpp"
#include "negotiator/simulation/machines.hpp"
#include "negotiator/simulation/model.hpp"

namespace parley::simulation {

/// Reduces jobs to the attributes that can matter, so that a long history needs little memory, and so that
/// alike jobs are requested together, as a schedd requests them.
class JobKinds {
 public:
  JobKinds(const Machines& machines, std::span<const Model> models, classad::ExprPool& expressions);

  /// The job may end after the call. Its expressions must be those of the pool that this was given.
  [[nodiscard]] KindIndex add(const classad::Ad& job);
  /// They last as long as this object.
  [[nodiscard]] const IndexedVector<KindIndex, JobKind>& all() const { return kinds_; }

 private:
  void keep(const classad::Name& name, const classad::Ad& job);
  void keep_all(const classad::Ad& job);

  classad::ExprPool& expressions_;
  classad::Arena arena_;
  classad::Vocabulary vocabulary_{arena_};
  classad::Evaluator evaluator_;
  std::vector<classad::Name> read_by_pool_;
  bool pool_reads_any_name_ = false;
  boost::unordered_flat_map<const classad::Expr*, match::Mentions> mentions_;
  boost::unordered_flat_map<std::pair<const classad::Layout*, std::vector<const classad::Expr*>>, KindIndex>
      known_;
  IndexedVector<KindIndex, JobKind> kinds_;
  // Of the job in hand.
  std::vector<classad::Name> names_;
  std::vector<const classad::Expr*> definitions_;
};

}  // namespace parley::simulation
