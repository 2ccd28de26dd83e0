#pragma once

#include "classad/evaluator.hpp"
#include "classad/expr_pool.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::pool {

/// Turns a queue of idle parallel jobs, each with its nodes as its count, into what their schedd's dedicated
/// scheduler would ask a negotiator for. The other jobs go to the snapshot's `unseen`.
void ask_as_dedicated_scheduler(cycle::Queue& queue, cycle::Snapshot& snapshot, classad::Evaluator& evaluator,
                                classad::ExprPool& expressions, classad::Arena& arena);

}  // namespace parley::pool
