#pragma once

#include <array>
#include <optional>

#include "engine/seated_match.hpp"

namespace parlor {

/// Each input to a `PointsMatch` is one of these.
enum class Move : std::uint8_t { begin, score, die, win };

/// As "rivals", two teams of two, whose bots score every second. As "friends", two on one side, with no bots
/// and a save.
class PointsMatch final : public SeatedMatch<bool> {
 public:
  PointsMatch(Seating seating, const MatchSetup& setup, Services& services)
      : SeatedMatch(seating, {seating.bots ? StandInPolicy::When::while_absent : StandInPolicy::When::never}),
        services_(services),
        has_bots_(seating.bots),
        begun_(setup.save && setup.save->content.at(0) == 1) {}

  bool input(Seat seat, Bytes message) override {
    const auto move = static_cast<Move>(message[0]);
    begun_ = begun_ || move == Move::begin;
    if (begun_ && !is_out(seat)) {
      if (move == Move::score) ++points_[index(seat)];
      if (move == Move::die) dead_[index(seat)] = true;
      if (move == Move::win) winner_ = team_of(seat);
    }
    winner_ ? services_.finish({}) : services_.save({Buffer{static_cast<std::uint8_t>(begun_)}});
    return true;
  }
  [[nodiscard]] std::optional<Duration> next_step() const override {
    return has_bots_ && !winner_ ? std::optional<Duration>(std::chrono::seconds(1)) : std::nullopt;
  }
  [[nodiscard]] int team_of(Seat seat) const override { return static_cast<int>(seat) / 2; }
  [[nodiscard]] bool is_playing(Seat seat) const override { return is_player(seat) && !is_out(seat); }
  [[nodiscard]] bool is_out(Seat seat) const override { return winner_ || dead_[index(seat)]; }
  [[nodiscard]] bool has_begun() const override { return begun_; }
  [[nodiscard]] Standing standing(Seat seat) const override {
    return {winner_ == team_of(seat), {{"points", points_[index(seat)]}}};
  }
  [[nodiscard]] std::optional<Outcome> outcome() const override {
    return winner_ ? std::optional(Outcome{}) : std::nullopt;
  }
  [[nodiscard]] std::uint64_t state_hash() const override { return 0; }

 private:
  std::optional<Seat> choose_seat(const Entrant& entrant) override {
    return best_vacant_seat([&](Seat seat) {
      return is_out(seat) ? 0 : team_of(seat) == entrant.team ? 2 : 1;
    });
  }
  [[nodiscard]] bool make_client(Seat /*seat*/) const override { return true; }
  void on_step() override {
    for (std::size_t seat = 0; seat < points_.size(); ++seat) {
      if (begun_ && !dead_[seat] && is_bot(static_cast<Seat>(seat))) ++points_[seat];
    }
  }
  bool write_update(Seat /*seat*/, bool& /*client*/, Buffer& /*out*/) override { return false; }

  Services& services_;
  bool has_bots_;
  bool begun_;
  std::array<int, 4> points_{};
  std::array<bool, 4> dead_{};
  std::optional<int> winner_;
};

class PointsGame final : public Game, public SaveFormat {
 public:
  explicit PointsGame(std::string_view id) : id_(id) {}

  [[nodiscard]] std::string_view id() const override { return id_; }
  [[nodiscard]] std::string_view title() const override { return id_; }
  [[nodiscard]] std::vector<OptionSpec> options() const override { return {}; }
  [[nodiscard]] Seating seating(const Options& /*options*/) const override {
    return id_ == "rivals" ? Seating{4, 2, 2, true} : Seating{2, 1, 4};
  }
  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    latest = setup;
    return std::make_unique<PointsMatch>(seating(setup.options), setup, services);
  }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& /*file*/) const override {
    return std::unexpected(Errors{});
  }

  [[nodiscard]] const SaveFormat* save_format() const override { return id_ == "rivals" ? nullptr : this; }
  [[nodiscard]] std::string_view save_kind() const override { return "points"; }
  [[nodiscard]] Expected<SaveSlot> slot_for(const Options& /*options*/,
                                            const Buffer* /*document*/) const override {
    return SaveSlot{"game"};
  }
  [[nodiscard]] std::optional<SaveSummary> summarize(Bytes /*content*/) const override {
    return SaveSummary{{"game"}, "{}"};
  }

  mutable MatchSetup latest;

 private:
  std::string_view id_;
};

}  // namespace parlor
