// The host's messages to the shell, each ready to send.

#pragma once

#include <string_view>

#include "engine/segmenter.hpp"
#include "host/evening.hpp"
#include "host/game_selection.hpp"
#include "host/ice_servers.hpp"
#include "host/party.hpp"
#include "host/room_lifecycle.hpp"
#include "host/roster.hpp"
#include "store/replay_file.hpp"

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

/// What a room's people would get if they chose a game.
struct GameOffer {
  std::string game;
  int seats = 0;  ///< In one match.
  int minutes = 0;
  int matches = 1;
  int bots = 0;
  int waiting = 0;  ///< How many people would have no seat.
  bool cooperative = false;
};

/// One of a round's matches. Its people and score are given only if it is one of several.
struct MatchSummary {
  std::uint8_t channel = 0;
  bool is_over = false;
  bool is_held = false;
  std::vector<std::string> people;
  std::optional<std::int64_t> score;

  friend bool operator==(const MatchSummary&, const MatchSummary&) = default;
};

struct RoomSummary {
  std::string game;
  Phase phase = Phase::lobby;
  std::uint8_t channel = 0;  ///< Of the latest match.
  Seating seating;
  Seating places;  ///< See `Room::places`.
  int players = 0;  ///< How many members are not in the audience.
  MatchLabel fixed_options;
  bool awaits_owner = false;  ///< Its unfinished game continues when its owner comes back.
  RemovedProfiles removed;
  bool listed = false;
  bool locked = false;
  std::optional<Document> world_file;
  std::optional<Duration> stops_in;  ///< Once the host is stopping.
  SaveStatus saves;

  bool is_party = false;
  Format format = Format::single;
  JoinMode join_mode = JoinMode::closed;
  std::string join_code;  ///< Empty while it is closed.
  std::vector<Profile> knocks;
  std::vector<std::string> playlist;
  std::vector<GameOffer> offers;
  std::vector<MatchSummary> matches;
  std::vector<PersonId> queue;
  std::optional<Duration> vote_ends_in;
  std::optional<Duration> starts_in;
  bool is_quick = false;
  int places_promised = 0;  ///< By quick play, to people who may not have arrived yet.
  std::shared_ptr<const Game> played;  ///< By the round or, if there is none, by the next.
  ChosenPack pack;
  bool limits_voice = false;  ///< To each `VoiceCircle`.
  bool match_lost = false;
};

struct ChatLine {
  std::uint32_t id = 0;  ///< Random, so that a page can tell which lines it has, even after a restart.
  MemberId member{};
  Profile speaker;
  std::string text;
  bool team_only = false;
  std::vector<MemberId> readers;  ///< Of a team's line.
};

Buffer room_state_message(const RoomSummary& room, const Options& options, const Roster& roster,
                          const Member& reader);
Buffer ping_message(std::uint32_t nonce, Duration round_trip, Duration tick_time);
Buffer chat_message(const ChatLine& line, bool is_old);
Buffer reaction_message(MemberId member, std::uint8_t kind);
Buffer evening_message(const Evening& evening);
Buffer footage_message(std::uint8_t channel, const Segment& segment, const ReplayHeader& header);
Buffer voice_terms_message(const IceServers& servers);
Buffer signal_message(VoiceId sender, const shell::Signal& signal);
enum class WithParty : bool { no, yes };
Buffer redirect_message(const std::string& code, WithParty with_party = WithParty::no);
Buffer reported_message();
Buffer refusal_message(const Error& refusal);

}  // namespace parlor
