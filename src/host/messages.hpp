// The host's messages to the shell, each ready to send.

#pragma once

#include <string_view>

#include "host/ice_servers.hpp"
#include "host/roster.hpp"

namespace parlor {

namespace shell {
struct Signal;
}

enum class Phase : std::uint8_t { lobby, playing, over };

enum class SaveState : std::uint8_t { saved, in_use, unreadable };

/// Asks whether a match is to take the place of a save.
struct SaveQuestion {
  ProfileId asked{};
  SaveState state = SaveState::saved;
  std::string facts;
  bool from_lobby = false;
};

struct RoomSummary {
  Phase phase = Phase::lobby;
  std::uint8_t round = 0;
  Seating seating;
  bool listed = false;
  bool locked = false;
  std::string world_file;  ///< The id of the document that it takes place in.
  std::optional<Duration> stops_in;  ///< Once the host is stopping.
  bool opening = false;
  std::optional<SaveQuestion> question;
  std::string save_failure;  ///< See `SaveWriter::failure`.
  bool cannot_save = false;  ///< The same, or the match cannot save its world.
};

Buffer room_state_message(const RoomSummary& room, const Options& options, const Roster& roster,
                          const Member& reader);
Buffer ping_message(std::uint32_t nonce, Duration round_trip, Duration tick_time);
Buffer chat_message(const Member& speaker, const std::string& text, bool team_only);
Buffer voice_terms_message(const IceServers& servers);
Buffer signal_message(VoiceId sender, const shell::Signal& signal);
Buffer redirect_message(const std::string& code);
Buffer refusal_message(const std::string& reason, const std::string& detail = {});

}  // namespace parlor
