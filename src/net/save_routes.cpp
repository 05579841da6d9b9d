// Saved games and scores. A save is listed and deleted as any document is.

#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "store/progress.hpp"

namespace parlor {

namespace {

constexpr int scores_listed = 10;

void get_scores(const Call& call) {
  call.answer_from_store([profile = call.profile.id, game = call.parameter("game")](Store& store) {
    json boards = json::array();
    for (const ScoreBoard& board : store.saves().scores(profile, game, scores_listed)) {
      json best = json::array();
      for (const auto& [points, details, scored_at] : board.best) {
        best.push_back(json::parse(details));
        best.back().update({{"score", points}, {"scored_at", scored_at}});
      }
      // See `HostServices::finish`.
      const std::size_t mark = std::min(board.board.find('+'), board.board.size());
      boards.push_back({{"board", board.board.substr(0, mark)},
                        {"pack", board.board.substr(std::min(mark + 1, board.board.size()))},
                        {"stars", board.stars},
                        {"count", board.count},
                        {"best", best}});
    }
    return Call::json_response({{"boards", boards}});
  });
}

void get_catalog(const Call& call) {
  const Game* game = find_game(call.site->host.games(), call.names[0]);
  if (game == nullptr || game->campaign() == nullptr)
    return call.fail(Status::not_found, refusals::no_game());
  call.answer_from_store([game, profile = call.profile.id](Store& store) {
    return Call::json_response(game->campaign()->describe(progress_of(store, profile, *game)));
  });
}

void restore_save(const Call& call) {
  const auto restore = [](const Call& self) {
    self.answer_from_store([id = self.names[0]](Store& store) {
      const auto save = store.documents().find(id);
      if (!save) return no_such_document();
      store.saves().restore(*save);
      return Call::json_response(describe(store.documents().find(id).value()));
    });
  };
  const auto close_its_room = [restore](const Call& self, const Document& save) {
    if (!save.replaced) return self.fail(Status::conflict, refusals::not_replaced());
    close_rooms_writing_to(self, Dismissal::taken_over, Unsaved::keep_trying, restore);
  };
  call.ask_store<Document>(std::bind_front(find_document, call.names[0]), close_its_room);
}

}  // namespace

constinit const RouteTable save_routes{
    {"GET", "/api/scores", Caller::profile, get_scores},
    {"GET", "/api/games/*/catalog", Caller::profile, get_catalog},
    {"POST", "/api/documents/*/restore", Caller::profile, restore_save},
};

}  // namespace parlor
