#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace parlor {

/// A node of a reactive behaviour tree. The whole tree is run from its root at every decision, so a more
/// urgent branch takes over at once. It holds no state, and one tree serves every agent.
template <class Agent>
class Behaviour {
 public:
  /// A leaf: a condition, or an action that returns whether it could be taken.
  // NOLINTNEXTLINE(google-explicit-constructor): a tree is written as a list of plain functions.
  Behaviour(bool (*leaf)(Agent&)) : run_(leaf) {}

  /// Runs its children in order until one succeeds.
  static Behaviour selector(std::vector<Behaviour> children) {
    return Behaviour(std::move(children), Until::success);
  }

  /// Runs its children in order until one fails.
  static Behaviour sequence(std::vector<Behaviour> children) {
    return Behaviour(std::move(children), Until::failure);
  }

  bool operator()(Agent& agent) const { return run_(agent); }

 private:
  enum class Until : bool { failure, success };

  Behaviour(std::vector<Behaviour> children, Until until)
      : run_([children = std::move(children), until](Agent& agent) {
          const auto run = [&](const Behaviour& child) { return child(agent); };
          return until == Until::success ? std::ranges::any_of(children, run)
                                         : std::ranges::all_of(children, run);
        }) {}

  std::function<bool(Agent&)> run_;
};

}  // namespace parlor
