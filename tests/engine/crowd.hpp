#pragma once

#include <map>
#include <set>

#include "core/hash.hpp"
#include "core/random.hpp"
#include "engine/game.hpp"
#include "engine/local_services.hpp"

namespace parlor {

/// Any choice, and small numbers, which make for quick matches.
inline Options random_options(const Game& game, Random& random) {
  OptionValues values;
  for (const OptionSpec& spec : game.options()) {
    const std::int64_t number = std::min(spec.max, spec.min + random.between(0, 10));
    values[spec.key] =
        spec.choices.empty() ? std::to_string(number) : spec.choices[random.below(spec.choices.size())];
  }
  return Options::parse(game.options(), values).value();
}

/// Plays a match as a crowd of unreliable people would: joining, dropping, leaving and sending noise.
class Crowd {
 public:
  Crowd(const Game& game, std::uint64_t seed)
      : random_(seed),
        match(game.start({.options = random_options(game, random_), .seed = seed}, services_).value()) {}
  Crowd(const Game& game, const MatchSetup& setup)
      : random_(0), match(game.start(setup, services_).value()) {}

  void play(int steps) {
    for (; steps > 0; --steps) {
      come_and_go();
      for (const auto& [seat, connected] : seats) {
        if (connected) mash_keys(seat);
      }
      services_.deliver();
      if (match->next_step()) match->step();
      for (const auto& [seat, connected] : seats) {
        if (connected && random_.chance(0.8F)) read_views(seat);
      }
    }
  }

  void deliver() { services_.deliver(); }

 private:
  void come_and_go() {
    if (random_.chance(0.02F)) {
      const auto role = random_.chance(0.8F) ? Role::player : Role::watcher;
      const auto seat = match->join({.name = "<b>Zoë</b>", .team = random_.between(0, 3), .role = role});
      if (seat && !seats.emplace(*seat, false).second) fault = "a seat was given out twice";
    }
    if (seats.empty() || !random_.chance(0.05F)) return;
    const auto chosen = std::next(seats.begin(), static_cast<std::ptrdiff_t>(random_.below(seats.size())));
    const std::size_t change = random_.below(6);
    if (change == 0) {
      match->leave(chosen->first);
      seats.erase(chosen);
    } else if (change == 1) {
      match->disconnect(chosen->first);
      chosen->second = false;
    } else {
      match->connect(chosen->first);
      newly_connected_.insert(chosen->first);
      match->note_latency(chosen->first, std::chrono::milliseconds(random_.below(2000)));
      chosen->second = true;
    }
  }

  void mash_keys(Seat seat) {
    for (int tries = 0; tries < 8; ++tries) {
      Buffer noise(random_.below(random_.chance(0.9F) ? 8 : 200));
      for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random_.next());
      if (!noise.empty() && random_.chance(0.5F)) noise[0] &= 0xF0;
      if (match->input(seat, noise)) {
        ++accepted;
      } else {
        ++refused;
      }
    }
  }

  void read_views(Seat seat) {
    int count = 0;
    for (Buffer view; match->write_view(seat, view); view.clear()) {
      if (view.empty()) fault = "a view is empty";
      if (++count == 1000) fault = "the views never run out";
      if (!fault.empty()) return;
      const bool is_first = newly_connected_.erase(seat) > 0;
      for (const std::uint8_t byte : view) {
        views.add(byte);
        if (!is_first) later_views.add(byte);
      }
    }
  }

  Random random_;
  LocalServices services_;
  std::set<Seat> newly_connected_;

 public:
  std::unique_ptr<Match> match;
  std::map<Seat, bool> seats;
  StateHash views;
  StateHash
      later_views;  ///< Without the first of each connection, which describes the match and not its play.
  std::string_view fault;  ///< A rule of `Match` that was broken.
  int accepted = 0;
  int refused = 0;
};

}  // namespace parlor
