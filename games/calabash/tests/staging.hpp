// What the tests set their scenes with.

#pragma once

#include <gtest/gtest.h>

#include "calabash/client/session.hpp"
#include "calabash/io/rules_file.hpp"
#include "calabash/match.hpp"
#include "calabash/sim/step.hpp"

namespace parlor::calabash {

constexpr UnitId grandpa{0}, pangolin{1}, red{2}, orange{3}, yellow{4}, green{5}, cyan{6}, blue{7}, purple{8};
constexpr UnitId snake{9}, scorpion{10}, centipede{11}, toad{12}, bat{13}, spider{14}, rat{17};

constexpr Heading north{0, -1}, south{0, 1}, east{1, 0}, west{-1, 0};
constexpr Strengths evenly{Difficulty::normal, Difficulty::normal};

/// The default rules, for a duel on a bare field with no countdown.
inline const Rules& heroes() {
  static const Rules rules = [] {
    Rules prompt = default_rules();
    prompt.countdown = 0;
    // A test's units mostly stand alone and close to their foes.
    prompt.close_quarters = {};
    return prompt;
  }();
  return rules;
}

inline const Rules& classic() {
  static const Rules rules = heroes().as_classic();
  return rules;
}

inline const Arena& arena_named(std::string_view id) {
  return *std::ranges::find(heroes().arenas, id, &Arena::id);
}

/// The default rules for eighteen seats, with no countdown.
inline Rules team_rules(std::string_view arena = "meadow", Goal goal = Goal::rout, int best_of = 1) {
  Rules rules = default_rules().with({Mode::heroes, arena_named(arena), goal, best_of});
  rules.countdown = 0;
  return rules;
}

inline const Formation& formation_named(std::string_view id) {
  return std::ranges::find(heroes().formations, id, &NamedFormation::id)->cells;
}

/// A fight in which nobody does anything unless told to. Both sides stand along their own edges.
struct Ring {
  explicit Ring(Rules played_by = heroes()) : rules(std::move(played_by)), world(rules) {
    for (Camp& camp : world.camps) camp = {.state = SeatState::fighting};
  }

  /// Gives the side a pilot, if it has none.
  Selection& selection(Side side) {
    const auto id = static_cast<PilotId>(side);
    if (world.pilot(id) == nullptr) world.pilots.push_back({id, side});
    return world.pilot(id)->selection;
  }
  void put(UnitId id, TilePos cell) { world[id].stride = Stride::standing_in(cell); }
  Order& order(UnitId id) { return orders[index(id)]; }

  /// With the standing orders.
  void run(Ticks ticks) {
    for (; ticks > 0; --ticks) {
      step(world, orders);
      events.insert(events.end(), world.events.begin(), world.events.end());
    }
  }

  void once(UnitId id, const Order& what) {
    order(id) = what;
    run(1);
    order(id) = {};
  }
  void shoot(UnitId id, UnitId target) { once(id, {.target = target, .shoots = true}); }
  void cast(UnitId id, Slot slot = Slot::first) { once(id, {.casts = slot}); }

  [[nodiscard]] int lost(UnitId id) const { return (*world.rules)[id].health - world[id].health; }
  [[nodiscard]] std::ptrdiff_t count(EventKind kind) const {
    return std::ranges::count(events, kind, &Event::kind);
  }

  Rules rules;
  World world;
  Orders orders;
  std::vector<Event> events;
};

/// Somebody in a seat of a duel, who keeps every byte that they are sent.
class Visitor {
 public:
  Visitor(CalabashMatch& duel, const Entrant& entrant) : seat(duel.join(entrant).value()), duel_(&duel) {
    duel.connect(seat);
  }

  void send(const Command& command) { EXPECT_TRUE(duel_->input(seat, encode_command(command))); }
  void ready(Side side, std::string_view formation = "long_snake", std::optional<UnitId> hero = {}) {
    send(Pick{side, formation_named(formation), true, hero});
  }

  /// Reads what is due. A look that finds nothing is noted too, since a silence could tell something.
  const Snapshot& look() {
    for (Buffer message; duel_->write_view(seat, message); message.clear()) {
      received.push_back(message);
      if (MessageKind{message.back()} == MessageKind::match_info) {
        seen_ = {};
      } else {
        seen_ = decode_view(Bytes(message).first(message.size() - 1), seen_).value().snapshot;
      }
    }
    received.emplace_back();
    return seen_;
  }

  Selection selection() { return look().own()->selection; }

  Seat seat;
  std::vector<Buffer> received;

 private:
  CalabashMatch* duel_;
  Snapshot seen_;
};

inline void run(CalabashMatch& duel, Ticks ticks) {
  for (; ticks > 0; --ticks) duel.step();
}

inline void run_to_the_end(CalabashMatch& duel) {
  while (duel.next_step()) duel.step();
}

}  // namespace parlor::calabash
