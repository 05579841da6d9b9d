// The host's messages to the shell, each ready to send.

#pragma once

#include <string_view>

#include "host/ice_servers.hpp"
#include "host/room_lifecycle.hpp"
#include "host/roster.hpp"

namespace parlor {

namespace shell {
struct Signal;
}

enum class SaveState : std::uint8_t { saved, in_use, unreadable };

/// Asks a save's owner whether a new match may replace it.
struct SaveQuestion {
  ProfileId asked{};
  SaveState state = SaveState::saved;
  std::string facts;
  bool from_lobby = false;

  friend bool operator==(const SaveQuestion&, const SaveQuestion&) = default;
};

struct SaveStatus {
  bool opening = false;  ///< A save is being loaded for a match that skips the lobby.
  std::optional<SaveQuestion> question;
  std::string failure;  ///< See `SaveWriter::failure`.
  bool cannot_save = false;  ///< The last write of the save, the totals or the world file failed.

  friend bool operator==(const SaveStatus&, const SaveStatus&) = default;
};

struct RoomSummary {
  Phase phase = Phase::lobby;
  std::uint8_t round = 0;
  Seating seating;
  int players = 0;  ///< How many members are not in the audience.
  MatchLabel fixed_options;
  bool awaits_owner = false;  ///< Its unfinished game continues when its owner comes back.
  RemovedProfiles removed;
  bool listed = false;
  bool locked = false;
  std::string world_file;  ///< Its document's id, if the room has one.
  std::optional<Duration> stops_in;  ///< Once the host is stopping.
  SaveStatus saves;
};

Buffer room_state_message(const RoomSummary& room, const Options& options, const Roster& roster,
                          const Member& reader);
Buffer ping_message(std::uint32_t nonce, Duration round_trip, Duration tick_time);
Buffer chat_message(const Member& speaker, const std::string& text, bool team_only);
Buffer voice_terms_message(const IceServers& servers);
Buffer signal_message(VoiceId sender, const shell::Signal& signal);
Buffer redirect_message(const std::string& code);
Buffer refusal_message(const Error& refusal);

}  // namespace parlor
