// The limits that docs/hosting.md states.

#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "host/token_bucket.hpp"
#include "store/documents.hpp"

namespace parlor {

/// The limits that the owner can change. Those for an address allow for a whole school behind one NAT.
struct Limits {
  int connections = 4000;
  int connections_per_address = 1000;
  int requests_per_second = 200;  ///< For each address.
  int profiles_per_hour = 300;  ///< For each address.
  int rooms = 200;
  int rooms_per_profile = 8;
  int idle_minutes = 60;
  int message_bytes = 2048;
  int messages_per_second = 120;
  int password_tries_per_minute = 30;  ///< For each room.
  int upload_mb = 512;  ///< So that the largest world of a profile can be uploaded again.
  int uploads_per_minute = 60;  ///< For each profile.
  int transit_mb = 512;  ///< Files on their way in or out. One address has half.
  int documents_per_profile = 500;
  int disk_mb_per_profile = 500;
  int disk_mb = 5000;  ///< For the whole data folder.
  int recordings_mb = 250;  ///< For all the recordings that nobody keeps.

  [[nodiscard]] Rate requests() const { return {1.0 * requests_per_second, 10.0 * requests_per_second}; }
  [[nodiscard]] Rate profiles() const { return {profiles_per_hour / 3600.0, 1.0 * profiles_per_hour}; }
  /// The burst covers the messages that pile up while a connection stalls.
  [[nodiscard]] Rate messages() const { return {1.0 * messages_per_second, 2.5 * messages_per_second}; }
  [[nodiscard]] Rate password_tries() const {
    return {password_tries_per_minute / 60.0, std::max(1.0, password_tries_per_minute / 3.0)};
  }
  [[nodiscard]] Rate uploads() const { return {uploads_per_minute / 60.0, 1.0 * uploads_per_minute}; }
  [[nodiscard]] Usage quota() const { return {documents_per_profile, disk_mb_per_profile * megabyte}; }
  [[nodiscard]] RecordingBudget recordings() const { return {recordings_mb * megabyte, quota()}; }
};

/// The fixed limits.
namespace limits {

using namespace std::chrono_literals;

constexpr int overflow_connections = 200;
constexpr std::size_t request_body_bytes = 4096;
constexpr std::size_t name_length = 20;
constexpr std::size_t title_length = 60;
constexpr std::size_t chat_length = 200;
constexpr std::size_t note_length = 200;
constexpr std::size_t picture_bytes = std::size_t{100} * 1024;
/// Saves are outside a profile's quota, so that reaching it never costs a game.
constexpr int saves_per_profile = 1000;
/// Everybody in voice sends to everybody else.
constexpr int voices = 10;
/// With its envelope, a signal fits the smallest allowed `message_bytes`.
constexpr std::size_t signal_bytes = 900;
constexpr int reactions = 6;
/// How many people a party holds whatever its game, and how many a tournament takes.
constexpr int party_size = 16;
constexpr int matches_at_once = party_size;
constexpr std::size_t displays = 4;
constexpr std::size_t knocks = 16;
constexpr std::size_t playlist_games = 20;
constexpr std::size_t recent_chat_lines = 30;
/// Those who have left a room, and can still be reported.
constexpr std::size_t past_members = 200;
/// Rounds, and people's placings in them.
constexpr std::size_t evening_entries = 1500;

constexpr Rate room_requests{.per_second = 10, .burst = 40};
constexpr Rate control_frames{.per_second = 5, .burst = 50};
constexpr Rate chat{.per_second = 0.5, .burst = 5};
constexpr Rate reacting{.per_second = 2, .burst = 8};
/// Wrong short codes, from one address and from all.
constexpr Rate join_tries{.per_second = 10.0 / 60, .burst = 20};
constexpr Rate all_join_tries{.per_second = 1, .burst = 60};
constexpr Rate reporting{.per_second = 1.0 / 60, .burst = 5};
constexpr Rate exports{.per_second = 1.0 / 60, .burst = 3};
constexpr Rate voice_joins{.per_second = 0.2, .burst = 10};
constexpr Rate signals{.per_second = 10, .burst = 100};

constexpr auto seat_held = 60s;
constexpr auto queue_place_held = 5s;
constexpr auto empty_room_kept = 10min;
/// How long a party's room waits for it to come back from quick play.
constexpr auto party_away = 30min;
constexpr auto unused_profile_kept = std::chrono::days(7);
constexpr auto vote_time = 30s;
constexpr auto countdown = 3s;
/// How long a new match waits for pages that are still fetching the game or setting it up.
constexpr auto wait_for_pages = 20s;
constexpr auto knock_kept = 10s;
constexpr auto feed_delay = 30s;
constexpr auto display_dwell = 20s;
constexpr auto save_retry = 2s;
/// How long a stopping host goes on trying a save that fails.
constexpr auto last_save_attempts = 5s;
constexpr auto silence = 20s;
constexpr auto ping_interval = 1s;

}  // namespace limits

}  // namespace parlor
