// What the host's owner can see and do.

#include "core/mapped.hpp"
#include "host/log.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"

namespace parlor {

namespace {

constexpr int max_accounts_listed = 2000;

json describe_in_full(std::string_view code, const Listing& room) {
  json members = json::array();
  for (const MemberInfo& member : room.info.members) {
    members.push_back({{"id", std::to_underlying(member.id)},
                       {"profile", std::to_underlying(member.profile.id)},
                       {"name", member.profile.name},
                       {"connected", member.connected},
                       {"leads", member.leads},
                       {"address", member.address}});
  }
  const auto& [late, took, seat_cost] = *room.ticks;
  const std::uint64_t steps = took.count();
  return {{"code", code},
          {"number", room.number},
          {"game", room.game->id()},
          {"playing", room.info.summary.phase == Phase::playing},
          {"cannot_save", room.info.summary.saves.cannot_save},
          {"members", members},
          {"ticks", steps},
          {"tick_mean_ms", steps > 0 ? took.total_ms() / static_cast<double>(steps) : 0},
          {"tick_late_p99_ms", late.bound_of(0.99)}};
}

void get_own_status(const Call& call) {
  json rooms = json::array();
  for (const auto& [code, room] : call.site->host.rooms()) {
    rooms.push_back(describe_in_full(code, room));
    if (const Cluster* cluster = call.site->host.cluster()) rooms.back()["node"] = cluster->self();
  }
  call.succeed({{"rooms", rooms}, {"connections", call.site->rate_limits.connections.taken()}});
}

json describe_node(const Node& node) {
  return {{"id", node.id},
          {"address", node.address},
          {"draining", node.draining},
          {"responsive", node.responsive},
          {"rooms", node.rooms},
          {"players", node.players},
          {"load", node.load}};
}

void get_status(const Call& call) {
  const auto measure = [](Store& store) {
    const auto owner = store.profiles().owner();
    return json{{"profiles", store.profiles().count()},
                {"owner_profile", owner ? json(std::to_underlying(owner->id)) : json()},
                {"disk_used_bytes", store.space().used()},
                {"disk_limit_bytes", store.space().limit()},
                {"disk_free_bytes", store.space().free_on_disk()},
                {"disk_available_bytes", std::max<std::int64_t>(0, store.space().available())}};
  };
  call.ask_store<json>(measure, [](const Call& self, const json& stored) {
    ask_every_node(*self.site, "status", json::object(),
                   [self, status = stored](const std::vector<json>& answers) mutable {
                     json rooms = json::array();
                     std::int64_t connections = 0;
                     for (const json& answer : answers) {
                       if (answer.is_null()) continue;
                       rooms.insert(rooms.end(), answer.at("rooms").begin(), answer.at("rooms").end());
                       connections += answer.at("connections").get<std::int64_t>();
                     }
                     status.update({{"rooms", rooms}, {"connections", connections}});
                     if (const Cluster* cluster = self.site->host.cluster())
                       status["nodes"] = mapped(cluster->nodes(), describe_node);
                     self.succeed(status);
                   });
  });
}

void post_quit(const Call& call) {
  if (call.site->host.cluster() != nullptr) return call.bad_request(errors::not_for_nodes());
  call.succeed(json::object());
  call.site->server.quit();
}

/// The room in the route's path. If there is none, it answers with a refusal and returns null.
const Listing* named_room(const Call& call) {
  const Listing* room = call.site->host.find_room(call.names[0]);
  if (room == nullptr) call.fail(Status::not_found, refusals::no_room());
  return room;
}

void close_named_room(const Call& call) {
  const Listing* named = named_room(call);
  if (named == nullptr) return;
  log_event(Severity::info, "owner_closed_room", {{"room", named->number}});
  call.site->host.close_room(call.names[0], Dismissal::closed, [call](bool gone) {
    gone ? call.succeed(json::object()) : call.reply(still_unsaved());
  });
}

void remove_member(const Call& call) {
  const Listing* room = named_room(call);
  if (room == nullptr) return;
  const auto id = id_from<MemberId>(call.names[1]);
  const auto member = std::ranges::find(room->info.members, id, &MemberInfo::id);
  if (member == room->info.members.end()) return call.fail(Status::not_found, refusals::no_member());
  log_event(Severity::info, "owner_removed_player",
            {{"room", room->number}, {"profile", std::to_underlying(member->profile.id)}});
  call.site->host.post_to_room(call.names[0], [id](Room& running) { running.remove(id); });
  call.succeed(json::object());
}

void get_accounts(const Call& call) {
  call.answer_from_store([](Store& store) {
    json all = json::array();
    for (const Account& account : store.profiles().accounts(max_accounts_listed))
      all.push_back(describe(account));
    return Call::json_response({{"profiles", all}});
  });
}

void get_their_documents(const Call& call) { list_documents(call, id_from<ProfileId>(call.names[0])); }

Response give_document(const std::string& id, ProfileId recipient, Usage quota, Store& store) {
  Documents& documents = store.documents();
  auto document = documents.find(id);
  if (!document) return no_such_document();
  if (!store.profiles().find(recipient)) return no_such_profile();
  if (document->owner != recipient) {
    if (!document->replaced && documents.find(recipient, document->game, document->slot))
      return Call::failure(Status::conflict, refusals::name_taken());
    if (auto full = check_quota(documents, recipient, document->bytes, quota); full && document->kept)
      return *full;
  }
  log_event(Severity::info, "owner_moved_document",
            {{"from", std::to_underlying(document->owner)}, {"to", std::to_underlying(recipient)}});
  document->owner = recipient;
  documents.update(*document);
  return Call::json_response(describe(*document));
}

void reassign_document(const Call& call) {
  const json number = call.body.value("profile", json());
  if (!number.is_number_integer()) return call.bad_request(errors::profile_not_an_id());
  const auto give = std::bind_front(give_document, call.names[0], ProfileId{number.get<std::int64_t>()},
                                    call.site->host.limits().quota());
  close_rooms_writing_to(call, Dismissal::closed, Unsaved::keep_trying,
                         [give](const Call& self) { self.answer_from_store(give); });
}

}  // namespace

constinit const RouteTable owner_routes{
    {"GET", "/api/owner/status", Caller::owner, get_status},
    {"POST", "/api/node/status", Caller::node, get_own_status},
    {"POST", "/api/owner/quit", Caller::owner, post_quit},
    {"DELETE", "/api/owner/rooms/*", Caller::owner, close_named_room, Body::json, Home::room},
    {"DELETE", "/api/owner/rooms/*/members/*", Caller::owner, remove_member, Body::json, Home::room},
    {"GET", "/api/owner/profiles", Caller::owner, get_accounts},
    {"GET", "/api/owner/profiles/*/documents", Caller::owner, get_their_documents},
    {"PATCH", "/api/owner/documents/*", Caller::owner, reassign_document},
};

}  // namespace parlor
