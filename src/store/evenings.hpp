#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/seat.hpp"
#include "store/documents.hpp"

namespace parlor {

struct StoredEvening {
  std::string content;  ///< See `write_evening`.
  std::int64_t saved_at = 0;  ///< In Unix seconds.
};

/// Rooms' standings, which outlive the rooms in the history of everybody who played.
class Evenings {
 public:
  static constexpr int kept_per_profile = 100;
  static constexpr const char* removed_name = "?";

  explicit Evenings(Database& database) : database_(database) {}

  /// Also deletes the evenings that are no longer in anybody's history.
  void put(const std::string& id, const std::string& content, std::span<const PersonId> people);
  std::optional<StoredEvening> find(const std::string& id);
  /// In each of their evenings, which stay for the others who played.
  void remove_name(PersonId person);
  /// Newest first.
  std::vector<StoredEvening> history_of(ProfileId profile);

 private:
  Database& database_;
};

}  // namespace parlor
