#pragma once

#include <string>

#include "engine/calendar.hpp"
#include "store/documents.hpp"
#include "store/glicko.hpp"

namespace parlor {

/// What a rating is for.
struct Ladder {
  std::string game;
  std::string mode;
};

/// The ratings by which quick play matches duels.
class Ratings {
 public:
  explicit Ratings(Database& database) : database_(database) {}

  Rating find(ProfileId profile, const Ladder& ladder, Day today);
  void record_duel(ProfileId winner, ProfileId loser, const Ladder& ladder, Day today);

 private:
  Database& database_;
};

}  // namespace parlor
