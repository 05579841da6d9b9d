#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "host/matchmaking.hpp"
#include "store/documents.hpp"

namespace parlor {

/// What the short code does. Its values are stored.
enum class JoinMode : std::uint8_t { closed, open, ask };

/// Where somebody was in the lobby.
struct Place {
  int team = 0;
  bool sits_out = false;
};

/// What a room keeps from one game to the next, and through a restart of the host.
struct Party {
  /// False for a room that has only ever had one game and one match at a time. That holds only as many people
  /// as its match does, and has no lobby if it is in a world.
  bool is_party = false;
  Format format = Format::single;
  JoinMode join_mode = JoinMode::closed;
  std::vector<std::string> playlist;  ///< The ids of the games to come.
  std::map<std::string, OptionValues> options;  ///< As each game was last played.
  std::map<std::string, std::string> packs;  ///< Likewise: the id of each one's document.
  std::vector<PersonId> queue;
  ProfileId leader{};  ///< Who leads whenever they are there. The maker, until they hand over.
  /// Who may come in without the password: those whom the leader has admitted, and those who were there when
  /// the host stopped.
  std::map<ProfileId, Place> expected;
  bool in_world = false;  ///< The room's world is entered without a lobby.
  bool was_listed = false;  ///< So strangers may have its link.
  std::set<ProfileId> friends;  ///< Who belonged to it when it was first listed.
  std::string evening;  ///< Its id.

  static Party new_party() {
    return {.is_party = true, .format = Format::parallel, .join_mode = JoinMode::open};
  }
};

std::string write_party(const Party& party);
Party read_party(const std::string& stored);

}  // namespace parlor
