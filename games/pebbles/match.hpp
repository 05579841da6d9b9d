#pragma once

#include <array>

#include "core/id.hpp"
#include "engine/match.hpp"
#include "pebbles/rules.hpp"

namespace parlor::pebbles {

class PebblesMatch final : public Match {
 public:
  explicit PebblesMatch(Table table) : table_(table) {}

  std::optional<Seat> join(const Entrant& entrant) override;
  void connect(Seat seat) override { chairs_[index(seat)].pebbles_shown.reset(); }
  void disconnect(Seat /*seat*/) override {}
  void leave(Seat seat) override { chairs_[index(seat)] = {}; }

  [[nodiscard]] bool input(Seat seat, Bytes message) override;
  void step() override;
  [[nodiscard]] std::optional<Duration> next_step() const override;
  bool write_view(Seat seat, Buffer& out) override;

  [[nodiscard]] bool is_playing(Seat /*seat*/) const override { return !table_.over(); }
  [[nodiscard]] Standing standing(Seat seat) const override {
    return {.won = table_.over() && table_.mover == seat};
  }
  [[nodiscard]] std::optional<Outcome> outcome() const override;
  [[nodiscard]] std::uint64_t state_hash() const override;

 private:
  struct Chair {
    std::optional<std::string> person;  ///< Nobody, for a bot.
    std::optional<int> pebbles_shown;
  };

  void play(Seat seat, int left);

  Table table_;
  std::array<Chair, 2> chairs_;
  int moves_ = 0;
};

}  // namespace parlor::pebbles
