#include "core/id.hpp"
#include "host/wall_clock.hpp"
#include "net/call.hpp"
#include "net/errors.hpp"

namespace parlor {

namespace {

json describe_board(const std::vector<BoardEntry>& entries, const WordList& words) {
  json all = json::array();
  for (const BoardEntry& entry : entries) {
    all.push_back({{"rank", all.size() + 1},
                   {"profile", std::to_underlying(entry.profile.id)},
                   {"name", words.presentable(entry.profile).name},
                   {"avatar", entry.profile.avatar},
                   {entry.is_score ? "score" : "wins", entry.points},
                   {"kills", entry.kills},
                   {"replay", entry.replay}});
  }
  return all;
}

void get_leaderboards(const Call& call) {
  const Policy& policy = call.site->host.policy();
  const Game* game = find_game(call.site->host.games(), call.names[0]);
  if (!policy.is_public) return call.fail(Status::not_found, refusals::not_public());
  if (game == nullptr) return call.fail(Status::not_found, refusals::no_game());
  call.answer_from_store([game, &policy](Store& store) {
    const Day day = today();
    json boards = json::array();
    for (const std::string& name : game->leaderboards()) {
      json board{{"board", name}};
      for (const Period period : {Period::day, Period::week, Period::all}) {
        board[period_names[index(period)]] = describe_board(
            store.leaderboards().top({std::string(game->id()), name}, period, day), policy.words);
      }
      boards.push_back(std::move(board));
    }
    return Call::json_response({{"game", game->id()},
                                {"date", date_number(day)},
                                {"rules_changed", game->pack() != nullptr},
                                {"boards", boards}});
  });
}

}  // namespace

constinit const RouteTable leaderboard_routes{
    {"GET", "/api/leaderboards/*", Caller::anybody, get_leaderboards},
};

}  // namespace parlor
