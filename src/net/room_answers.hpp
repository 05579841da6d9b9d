// What the routes for rooms and for parties answer with.

#pragma once

#include "net/call.hpp"

namespace parlor {

void refuse_room(const Call& call, NoRoom why);
/// Answers with the room that has its world or its slot, or else with a new one.
void open_room(const Call& call, const RoomSetup& setup);
Response no_such_room();
/// With the status that suits a refusal from a room, or from `select_game`.
Response room_refusal(const Error& refusal);
/// Asks the room, and answers with its description or its refusal.
void answer_with_room(const Call& call, const std::string& code,
                      std::function<void(Room&, const Answer&)> ask);
/// Calls `next` with the code of the room that has the short code, which is text as it was typed, or a
/// number. If another node has the room, that one answers.
void with_short_code(const Call& call, const json& typed,
                     const std::function<void(const Call&, const std::string&)>& next);

}  // namespace parlor
