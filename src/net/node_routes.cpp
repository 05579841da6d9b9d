// What nodes ask of each other, and a host of itself. These routes are private, but the nodes of the last
// release call them during a rolling upgrade. Quick play's and the owner's are with their own routes.

#include "net/call.hpp"

namespace parlor {

namespace {

void close_own_rooms(const Call& call) {
  RoomFilter wanted{.world = call.text("world")};
  if (const json slot = call.body.value("slot", json()); !slot.is_null())
    wanted.slot = {slot.at(0), slot.at(1), slot.at(2)};
  if (call.body.contains("profile")) wanted.profile = call.body["profile"].get<ProfileId>();
  const auto answer = [call](bool gone) {
    call.site->host.store().after_writes([call, gone] { call.succeed({{"gone", gone}}); });
  };
  call.site->host.close_rooms(wanted, call.body.at("why"), answer,
                              call.body.at("discards") == true ? Unsaved::discard : Unsaved::keep_trying);
}

void make_way(const Call& call) {
  call.site->host.make_way(
      call.body.at("fence").get<Fence>(), call.body.at("demand"),
      [call](Host::Way way, const std::string& code) { call.succeed({{"way", way}, {"code", code}}); });
}

void forget(const Call& call) {
  const ProfileId profile = call.body.at("profile");
  call.site->claims.erase(profile);
  call.site->host.forget_profile(profile, call.body.at("erases") == true ? Erasure::yes : Erasure::no);
  call.succeed(json::object());
}

void expel(const Call& call) {
  for (const auto& [code, room] : call.site->host.rooms()) {
    for (const MemberInfo& member : room.info.members) {
      if (member.profile.id == call.body.at("profile").get<ProfileId>())
        call.site->host.post_to_room(code, [seat = member.id](Room& running) { running.remove(seat); });
    }
  }
  call.succeed(json::object());
}

void review_restrictions(const Call& call) {
  call.site->host.review_restrictions();
  call.succeed(json::object());
}

void list_members(const Call& call) { call.succeed({{"members", call.site->host.members()}}); }

}  // namespace

constinit const RouteTable node_routes{
    {"POST", "/api/node/close", Caller::node, close_own_rooms},
    {"POST", "/api/node/make-way", Caller::node, make_way},
    {"POST", "/api/node/forget", Caller::node, forget},
    {"POST", "/api/node/expel", Caller::node, expel},
    {"POST", "/api/node/review", Caller::node, review_restrictions},
    {"POST", "/api/node/members", Caller::node, list_members},
};

}  // namespace parlor
