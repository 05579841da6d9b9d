// The types that the routes under /api/ are built from.

#pragma once

#include <nlohmann/json.hpp>

#include "engine/whole_number.hpp"
#include "host/errors.hpp"
#include "net/errors.hpp"
#include "net/site.hpp"
#include "net/target.hpp"

namespace parlor {

using nlohmann::json;

/// A value, or the response that refuses the request.
template <class T>
using OrRefusal = std::expected<T, Response>;

/// Zero, which is never a valid id, if the text is not a number.
template <class Id>
Id id_from(const std::string& text) {
  return Id{whole_number<std::underlying_type_t<Id>>(text).value_or(0)};
}

/// One API request and the means to answer it. It is copied into callbacks.
struct Call {
  Site* site;
  std::shared_ptr<const Request> request;
  Reply reply;
  json body;
  std::vector<std::string> names;  ///< The path segments that matched each `*` of the route.
  Profile profile;  ///< On routes that need one.
  Restrictions restrictions;  ///< That profile's.
  bool room_is_lost = false;  ///< The room in its path was on a node that has died.

  void succeed(const json& value, Status status = Status::ok) const { reply(json_response(value, status)); }
  void fail(Status status, const Error& refusal) const { reply(failure(status, refusal)); }
  void bad_request(const Error& why) const { fail(Status::bad_request, refusals::bad_request(why)); }
  void refuse_file(const Error& why) const;
  [[nodiscard]] bool from_owner() const { return site->is_from_owner(*request); }
  [[nodiscard]] std::string text(const char* key) const {
    return body.contains(key) && body[key].is_string() ? body[key].get<std::string>() : "";
  }
  [[nodiscard]] std::string parameter(std::string_view key) const { return query_value(request->query, key); }

  /// Answers with what `work` returns, which runs on the disk thread and must not touch the site.
  void answer_from_store(std::function<Response(Store&)> work) const;

  /// Runs `work` on the disk thread, and then `next` on the loop, unless `work` refuses or the store fails.
  template <class T>
  void ask_store(std::function<OrRefusal<T>(Store&)> work, std::function<void(const Call&, T)> next) const {
    if (site->is_database_away()) return reply(database_away());
    auto on_answer = [call = *this, next = std::move(next)](Expected<OrRefusal<T>> answer) {
      if (!answer) return call.fail(Status::failed, refusals::storage(answer.error()));
      *answer ? next(call, std::move(**answer)) : call.reply(std::move(answer->error()));
    };
    site->host.store().ask<OrRefusal<T>>(std::move(work), std::move(on_answer));
  }
  /// The same for slow work on a user's file, which runs on the job pool.
  template <class T>
  void work_on_file(const std::function<Expected<T>()>& work,
                    const std::function<void(const Call&, T)>& next) const {
    site->host.loop().offload(Loop::Pool::jobs, [call = *this, work, next]() mutable -> Loop::Callback {
      // Moved, so that the connection is released on the loop's thread.
      return [call = std::move(call), next, result = attempt(work)]() mutable {
        if (!result) return call.refuse_file(result.error());
        next(call, std::move(*result));
      };
    });
  }

  static Response json_response(const json& value, Status status = Status::ok);
  /// `refusal` is one of `refusals::`. Its code is also the body's "error".
  static Response failure(Status status, const Error& refusal);
};

/// The answer to `GET /api/host`.
json describe_host(const Call& call);
Response banned_until(std::int64_t unix_seconds);

enum class Caller : std::uint8_t {
  anybody,
  invited,  ///< Anybody, unless `Site::needs_invitation`: then a profile.
  profile,
  banned_too,  ///< A profile, even one that is banned.
  owner,
  node,  ///< See `Request::is_from_node`.
};
enum class Body : bool { json, file };
/// Which of several nodes answers.
enum class Home : std::uint8_t {
  any,  ///< The one that is asked, or another if that one has lost the database.
  here,  ///< The one that is asked, since the answer is a download.
  room,  ///< The one with the room that the path names first.
  coordinator,
};

struct Route {
  std::string_view method;
  std::string_view path;  ///< A `*` matches any one part.
  Caller caller;
  void (*handle)(const Call&);
  Body body = Body::json;
  Home home = Home::any;
};

using RouteTable = std::initializer_list<Route>;
extern const RouteTable host_routes, profile_routes, recovery_routes, room_routes, document_routes,
    save_routes, replay_routes, owner_routes, party_routes, invite_routes, leaderboard_routes,
    moderation_routes, privacy_routes, pack_routes, world_link_routes, quick_routes, node_routes;
const std::vector<Route>& all_routes();

}  // namespace parlor
