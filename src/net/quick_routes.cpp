// Quick play. Of several nodes, one at a time gathers those who want the same game and options.

#include "net/quick_routes.hpp"

#include "host/wall_clock.hpp"
#include "net/forwarding.hpp"
#include "net/room_answers.hpp"

namespace parlor {

namespace {

/// The caller, or the party that they lead. Teammates are next to each other.
OrRefusal<QuickGroup> quick_group(const Call& call) {
  if (!call.body.contains("with")) return QuickGroup{.people = {call.profile.id}};
  const Listing* room = call.site->host.find_room(call.text("with"));
  if (room == nullptr) return std::unexpected(no_such_room());
  std::vector<MemberInfo> members = room->info.members;
  const auto leader = std::ranges::find_if(members, &MemberInfo::leads);
  if (leader == members.end() || leader->profile.id != call.profile.id)
    return std::unexpected(room_refusal(refusals::not_leader()));
  if (room->info.summary.phase == Phase::playing) return std::unexpected(room_refusal(refusals::in_match()));
  std::erase_if(members,
                [](const MemberInfo& one) { return !one.leads && (!one.connected || one.sits_out); });
  std::ranges::stable_sort(members, {}, &MemberInfo::team);
  QuickGroup group;
  for (const MemberInfo& member : members) {
    group.people.push_back(member.profile.id);
    if (member.is_stranger) group.strangers.insert(member.profile.id);
  }
  return group;
}

struct QueueChoice {
  Rating rating;
  NodeId node{};
};

void join_queue(const Call& call, const GameSelection& selection) {
  const auto group = quick_group(call);
  if (!group) return call.reply(group.error());
  if (std::ssize(group->people) > selection.seating().seats)
    return call.fail(Status::conflict, refusals::party_too_large(selection.seating().seats));

  Host& host = call.site->host;
  const json queue{{"game", selection.game->id()}, {"options", selection.options.values()}};
  const auto choose =
      [profile = call.profile.id, ladder = ladder_of(selection), hash = hash_secret(queue.dump()),
       nodes = host.cluster() != nullptr ? host.cluster()->lightly_loaded() : std::vector<NodeId>(),
       wait = std::chrono::seconds(host.policy().quick_wait_seconds)](Store& store) {
        return QueueChoice{store.ratings().find(profile, ladder, today()),
                           nodes.empty() ? NodeId{} : store.directory().node_for_queue(hash, nodes, wait)};
      };
  const auto on_placed = [call, people = group->people, &host](const Response& answer) {
    if (answer.status == Status::created && call.body.contains("with")) {
      host.post_to_room(call.text("with"), [people, code = std::string(json::parse(answer.body).at("code"))](
                                               Room& party) { party.send_to_quick_play(people, code); });
    }
    call.reply(answer);
  };
  call.ask_store<QueueChoice>(choose, [=, group = *group](const Call& self, const QueueChoice& choice) {
    json body = queue;
    body.update({{"people", group.people}, {"strangers", group.strangers}, {"rating", choice.rating.value}});
    ask_node(*self.site, choice.node, "quick", body, on_placed);
  });
}

void place_group(const Call& call) {
  Host& host = call.site->host;
  const Game* game = find_game(host.games(), call.text("game"));
  if (game == nullptr) return call.fail(Status::bad_request, refusals::no_game());
  const auto options = Options::parse(game->options(), call.body.at("options").get<OptionValues>());
  if (!options) return call.reply(room_refusal(refusals::bad_option(options.error())));
  const auto on_placed = [call, &host](const Expected<std::string>& code) {
    if (!code) return call.reply(room_refusal(code.error()));
    const Listing* room = host.find_room(*code);
    room != nullptr ? call.succeed(describe(*code, *room), Status::created) : call.reply(no_such_room());
  };
  host.quick_play().place({{unowned(*game), *options},
                           {call.body.at("people"), call.body.at("strangers")},
                           call.body.at("rating"),
                           on_placed});
}

}  // namespace

void quick_play(const Call& call, const GameRequest& request) {
  if (!call.site->host.policy().is_public) return call.fail(Status::forbidden, refusals::not_public());
  if (!has_quick_play(*request.game)) return call.fail(Status::bad_request, refusals::no_quick_play());
  const auto options = Options::parse(request.game->options(), request.options);
  if (!options) return call.reply(room_refusal(refusals::bad_option(options.error())));
  // A party is known to its own room's node.
  Call for_party = call;
  for_party.names = {call.text("with")};
  route_home(for_party, call.body.contains("with") ? Home::room : Home::here,
             [selection = GameSelection{unowned(*request.game), *options}](const Call& self) {
               join_queue(self, selection);
             });
}

constinit const RouteTable quick_routes{
    {"POST", "/api/node/quick", Caller::node, place_group},
};

}  // namespace parlor
