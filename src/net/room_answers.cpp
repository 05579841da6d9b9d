#include "net/room_answers.hpp"

#include <map>

#include "host/text.hpp"
#include "net/forwarding.hpp"

namespace parlor {

Response no_such_room() { return room_refusal(refusals::no_room()); }

Response room_refusal(const Error& refusal) {
  static const std::map<std::string_view, Status> statuses{
      {"no_room", Status::not_found},        {"no_document", Status::not_found},
      {"no_pack", Status::not_found},        {"bad_option", Status::bad_request},
      {"no_map", Status::not_found},         {"not_leader", Status::forbidden},
      {"turned_away", Status::forbidden},    {"quota", Status::too_large},
      {"unsaved", Status::no_space},         {"storage", Status::no_space},
      {"host_full", Status::unavailable},    {"host_busy", Status::unavailable},
      {"stopping", Status::unavailable},     {"node_away", Status::unavailable},
      {"database_away", Status::unavailable}};
  const auto found = statuses.find(refusal.message.code);
  return Call::failure(found != statuses.end() ? found->second : Status::conflict, refusal);
}

void refuse_room(const Call& call, NoRoom why) {
  switch (why) {
    case NoRoom::host_full: return call.fail(Status::unavailable, refusals::host_full());
    case NoRoom::host_busy: return call.fail(Status::unavailable, refusals::host_busy());
    case NoRoom::profile_full:
      return call.fail(Status::too_many, refusals::profile_full(
                                             errors::room_quota(call.site->host.limits().rooms_per_profile)));
    case NoRoom::world_in_use: return call.reply(room_refusal(refusals::world_in_use()));
    case NoRoom::database_away: return call.reply(database_away());
    case NoRoom::stopping:
      return place(call, [](const Call& self) {
        const Cluster* cluster = self.site->host.cluster();
        cluster != nullptr && cluster->other_node() ? self.reply(node_away())
                                                    : self.fail(Status::unavailable, refusals::stopping());
      });
  }
}

void open_room(const Call& call, const RoomSetup& setup) {
  Host& host = call.site->host;
  host.find_or_open_room(
      setup,
      [call, world_file = setup.selection.world_file, &host](const std::expected<std::string, NoRoom>& code) {
        if (!code) return refuse_room(call, code.error());
        if (world_file && world_file->owner == call.profile.id)
          host.store().tell([id = world_file->id](Store& store) { store.documents().note_played(id); });
        call.succeed(describe(*code, *host.find_room(*code)), Status::created);
      },
      [call](NodeId holder) { forward(call, holder); });
}

void answer_with_room(const Call& call, const std::string& code,
                      std::function<void(Room&, const Answer&)> ask) {
  call.site->host.ask_room(code, std::move(ask), [call, code](const Expected<void>& outcome) {
    const Listing* room = call.site->host.find_room(code);
    if (!outcome) return call.reply(room_refusal(outcome.error()));
    room != nullptr ? call.succeed(describe(code, *room)) : call.reply(no_such_room());
  });
}

/// Once the tries have run out a right code is refused too, or the refusals would tell which codes are wrong.
void with_short_code(const Call& call, const json& typed,
                     const std::function<void(const Call&, const std::string&)>& next) {
  RateLimits& rates = call.site->rate_limits;
  Host& host = call.site->host;
  const TimePoint now = host.loop().now();
  if (!rates.join_tries.has_one(call.request->address, now) || !rates.all_join_tries.has_one(now))
    return call.reply(over_rate(*call.request, refusals::join_rate(), limits::join_tries));

  std::string digits = typed.is_string() ? fold_case(typed.get<std::string>()) : typed.dump();
  std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
  if (const auto code = host.room_with_join_code(digits)) return next(call, *code);
  // The try is taken before the directory is asked, or all that came together would be let through.
  rates.join_tries.spend(call.request->address, now);
  rates.all_join_tries.spend(now);
  if (host.cluster() == nullptr) return call.reply(no_such_room());
  call.ask_store<std::optional<Lease>>(
      [digits](Store& store) { return store.directory().with_join_code(digits); },
      [&](const Call& self, const std::optional<Lease>& lease) {
        if (!lease || lease->node == host.cluster()->self()) return self.reply(no_such_room());
        rates.join_tries.refund(self.request->address);
        rates.all_join_tries.refund();
        forward(self, lease->node);
      });
}

}  // namespace parlor
