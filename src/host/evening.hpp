// What a room's rounds add up to: points, standings, awards and tournaments. docs/parties.md has the rules.

#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "host/tournament.hpp"

namespace parlor {

/// Plain data, which is stored as JSON.
struct Evening {
  struct Person {
    std::string name;
    int avatar = 0;
  };
  struct Placing {
    PersonId person{};
    int match = 0;  ///< Which of the round's matches they played.
    int place = 0;  ///< Among all the round's people, from 1. Zero in a game that has no result.
    int points = 0;
    bool won = false;
    Tallies figures;
    std::string replay;  ///< The id of their own copy.
  };
  struct PlayedRound {
    std::string game;
    MatchLabel label;
    std::vector<Placing> placings;  ///< Best first.
  };
  struct Total {
    PersonId person{};
    int place = 0;
    int points = 0;
    int wins = 0;
    int rounds = 0;
  };
  struct Award {
    std::string game;  ///< Empty for one that is across games.
    std::string figure;
    std::int64_t value = 0;
    std::vector<PersonId> people;
  };

  /// Whether the game gives places and points. A world does not.
  enum class Ranking : bool { none, by_result };
  void add_round(std::string game, MatchLabel label, std::span<const PersonResult> results, Ranking ranking);
  /// Whether it has as much as one message and one row are to hold.
  [[nodiscard]] bool is_full() const;
  /// Null unless one is under way.
  Tournament* tournament() {
    return tournaments.empty() || tournaments.back().is_over() ? nullptr : &tournaments.back();
  }

  /// Best first. Those who are level on points and wins share a place.
  [[nodiscard]] std::vector<Total> standings() const;
  [[nodiscard]] std::vector<Award> awards() const;

  std::string id;
  std::map<PersonId, Person> people;
  std::vector<PlayedRound> rounds;
  std::vector<Tournament> tournaments;
  bool finished = false;
};

/// As it is stored.
std::string write_evening(const Evening& evening);
Evening read_evening(const std::string& stored);
/// As pages get it: also its standings, awards and champions.
nlohmann::json describe(const Evening& evening);

}  // namespace parlor
