// The owner's queue of reports, and their mutes and bans.

#include "host/log.hpp"
#include "host/wall_clock.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"
#include "net/visitor_address.hpp"

namespace parlor {

namespace {

constexpr std::chrono::seconds longest_sanction = std::chrono::days(3650);

void get_reports(const Call& call) {
  call.answer_from_store(
      [](Store& store) { return Call::json_response({{"reports", store.moderation().reports()}}); });
}

void delete_report(const Call& call) {
  call.answer_from_store([id = whole_number<std::int64_t>(call.names[0]).value_or(0)](Store& store) {
    return store.moderation().remove_report(id) ? Call::json_response(json::object())
                                                : Call::failure(Status::not_found, refusals::no_report());
  });
}

void get_sanctions(const Call& call) {
  call.answer_from_store(
      [](Store& store) { return Call::json_response({{"sanctions", store.moderation().sanctions()}}); });
}

std::optional<Sanction> read_sanction(const Call& call) {
  const json profile = call.body.value("profile", json());
  const json seconds = call.body.value("seconds", json());
  const bool has_address = !call.body.value("address", json()).is_null();
  const auto address = has_address ? visitor_address(call.text("address")) : "";
  const bool has_target = profile.is_null() ? has_address : profile.is_number_integer();
  if ((call.text("kind") != "mute" && call.text("kind") != "ban") || !has_target || !address ||
      !seconds.is_number_integer() || seconds < 1 || seconds > longest_sanction.count())
    return std::nullopt;
  return Sanction{call.text("kind") == "ban",
                  profile.is_null() ? std::nullopt : std::optional(ProfileId{profile.get<std::int64_t>()}),
                  *address, unix_time() + seconds.get<std::int64_t>()};
}

void answer_after_review(const Call& call, const Response& response) {
  ask_every_node(*call.site, "review", json::object(),
                 [=](const std::vector<json>& /*answers*/) { call.reply(response); });
}

void post_sanction(const Call& call) {
  const auto sanction = read_sanction(call);
  if (!sanction) return call.bad_request(errors::bad_sanction(longest_sanction.count()));
  const auto add = [sanction = *sanction](Store& store) {
    const auto id = store.moderation().add(sanction);
    if (!id) return no_such_profile();
    log_event(Severity::info, sanction.is_ban ? "owner_banned" : "owner_muted",
              {{"profile", std::to_underlying(sanction.profile.value_or(ProfileId{}))}});
    return Call::json_response({{"id", *id}, {"ends_at", sanction.ends_at}}, Status::created);
  };
  call.ask_store<Response>(add, answer_after_review);
}

void delete_sanction(const Call& call) {
  const auto lift = [id = whole_number<std::int64_t>(call.names[0]).value_or(0)](Store& store) {
    return store.moderation().remove_sanction(id) ? Call::json_response(json::object())
                                                  : Call::failure(Status::not_found, refusals::no_sanction());
  };
  call.ask_store<Response>(lift, answer_after_review);
}

}  // namespace

constinit const RouteTable moderation_routes{
    {"GET", "/api/owner/reports", Caller::owner, get_reports},
    {"DELETE", "/api/owner/reports/*", Caller::owner, delete_report},
    {"GET", "/api/owner/sanctions", Caller::owner, get_sanctions},
    {"POST", "/api/owner/sanctions", Caller::owner, post_sanction},
    {"DELETE", "/api/owner/sanctions/*", Caller::owner, delete_sanction},
};

}  // namespace parlor
