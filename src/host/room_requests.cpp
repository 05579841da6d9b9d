#include "host/room.hpp"
#include "host/text.hpp"
#include "shell_generated.h"

namespace parlor {

void Room::refuse(const Member& member, const std::string& reason, const std::string& detail) {
  member.connection->send(refusal_message(reason, detail));
}

void Room::request(const Connection& connection, const shell::FromPage& message) {
  Member* member = roster_.at(connection);
  if (member == nullptr) return;
  active_at_ = loop_.now();
  guarded([&] {
    member_request(*member, message);
    settle();
  });
}

void Room::remove(MemberId id) {
  guarded([&] {
    if (Member* unwanted = roster_.find([id](const Member& member) { return member.id == id; }))
      expel(*unwanted);
    settle();
  });
}

void Room::forget(ProfileId profile) {
  guarded([&] {
    if (Member* member = roster_.find([profile](const Member& one) { return one.profile.id == profile; })) {
      dismiss(*member, Dismissal::unknown_profile);
    }
    settle();
  });
}

void Room::expel(Member& member) {
  // They could not come back to their save while this room had it.
  if (unfinished_ && unfinished_->owner == member.profile.id) {
    end_match();
    unfinished_.reset();
  }
  if (member.profile.id != roster_.maker()) access_.removed.insert(member.profile.id);
  dismiss(member, Dismissal::removed);
}

void Room::member_request(Member& member, const shell::FromPage& message) {
  if (const auto* speech = message.request_as_Say())
    return say(member, speech->text()->string_view(), speech->team_only());
  if (const auto* voice = message.request_as_SetVoice()) return set_voice(member, voice->on());

  if (const auto* rename = message.request_as_Rename()) {
    const auto name = tidy_text(rename->name()->string_view(), limits::name_length);
    if (!name) return refuse(member, "bad_name");
    member.profile.name = *name;
  } else if (const auto* pick = message.request_as_PickTeam()) {
    if (member.seat && !member.watching) return refuse(member, "in_match");
    if (!roster_.has_room_on(pick->team(), game_.seating(options_))) return refuse(member, "team_full");
    if (member.team == audience && keeps_last_seat_from(member.profile.id))
      return refuse(member, "team_full");
    member.team = pick->team();
  } else if (message.request_type() == shell::Request::PlayAgain) {
    member.ready = match_ && !member.playing() && member.team != audience;
  } else if (message.request_type() == shell::Request::Leave) {
    dismiss(member, Dismissal::left);
  } else if (const auto* answer = message.request_as_AnswerSave()) {
    answer_question(member, answer->choice());
  } else if (&member == roster_.leader()) {
    return leader_request(member, message);
  } else {
    return refuse(member, "not_leader");
  }
  changed_ = true;
}

void Room::leader_request(Member& leader, const shell::FromPage& message) {
  if (const auto* setting = message.request_as_Setting())
    return change_option(leader, setting->key()->str(), setting->value()->str());

  if (const auto* listing = message.request_as_SetListed()) {
    access_.listed = listing->listed();
  } else if (const auto* lock = message.request_as_SetPassword()) {
    const std::string_view password = lock->password()->string_view();
    access_.password_hash = password.empty() ? Buffer{} : hash_password(password);
  } else if (const auto* removal = message.request_as_Remove()) {
    Member* unwanted =
        roster_.find([&](const Member& member) { return member.id == MemberId{removal->member()}; });
    if (unwanted == nullptr || unwanted == &leader) return;
    expel(*unwanted);
  } else if (anyone_playing()) {
    return refuse(leader, "in_match");
  } else if (message.request_type() == shell::Request::Start) {
    start_match();
  } else if (message.request_type() == shell::Request::BackToLobby) {
    cancel_opening();
    end_match();
    unfinished_.reset();
  }
  changed_ = true;
}

void Room::change_option(Member& leader, const std::string& key, const std::string& value) {
  if (match_ || opening_) return refuse(leader, "in_match");
  OptionValues values = options_.values();
  values[key] = value;
  auto options = Options::parse(game_.options(), values);
  // Everybody is sent the settings again either way, which puts the leader's form back as it was.
  changed_ = true;
  if (!options) return refuse(leader, "bad_option", options.error().text());
  const Seating before = game_.seating(options_);
  const Seating after = game_.seating(*options);
  if (after.seats < roster_.players()) return refuse(leader, "too_few_seats");

  options_ = std::move(*options);
  unfinished_.reset();
  const auto teamless = [&](const Member& member) { return member.team >= after.seats / after.team_size; };
  if (after.team_size != before.team_size || roster_.find(teamless) != nullptr) roster_.regroup(after);
}

void Room::say(Member& speaker, std::string_view typed, bool team_only) {
  const auto text = tidy_text(typed, limits::chat_length);
  if (!text) return refuse(speaker, "bad_chat");
  if (!speaker.chat.spend(loop_.now())) return refuse(speaker, "chat_rate");
  const Buffer message = chat_message(speaker, *text, team_only);
  for (const Member& member : roster_) {
    if (member.connection != nullptr && (!team_only || member.is_teammate_of(speaker)))
      member.connection->send(message);
  }
}

}  // namespace parlor
