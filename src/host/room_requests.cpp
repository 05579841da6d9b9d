// The shell's requests: lobby settings, chat, and the signalling that introduces pages to each other for
// voice. Their audio goes from page to page, never through the host.

#include <algorithm>

#include "host/errors.hpp"
#include "host/room.hpp"
#include "host/text.hpp"
#include "shell_generated.h"

namespace parlor {

namespace {

void refuse(const Member& member, const Error& refusal) { member.send(refusal_message(refusal)); }

std::optional<SaveIntent> intent_of(shell::SaveChoice choice) {
  if (choice == shell::SaveChoice::Resume) return SaveIntent::resume;
  return choice == shell::SaveChoice::StartOver ? std::optional(SaveIntent::start_over) : std::nullopt;
}

}  // namespace

void Room::request(const Connection& connection, const shell::FromPage& message) {
  Member* member = roster_.at(connection);
  if (member == nullptr) return;
  active_at_ = now();
  dispatch([&] { member_request(*member, message); });
}

void Room::member_request(Member& member, const shell::FromPage& message) {
  if (const auto* speech = message.request_as_Say())
    return say(member, speech->text()->string_view(), speech->team_only());
  if (const auto* voice = message.request_as_SetVoice()) return set_voice(member, voice->on());

  if (const auto* rename = message.request_as_Rename()) {
    const auto name = tidy_text(rename->name()->string_view(), limits::name_length);
    if (!name) return refuse(member, refusals::bad_name(limits::name_length));
    member.profile.name = *name;
  } else if (const auto* pick = message.request_as_PickTeam()) {
    return pick_team(member, pick->team());
  } else if (message.request_type() == shell::Request::PlayAgain) {
    member.ready = runner_ && !member.playing() && member.team != audience;
  } else if (message.request_type() == shell::Request::Leave) {
    dismiss(member, Dismissal::left);
  } else if (const auto* answer = message.request_as_AnswerSave()) {
    saves_.answer(member.profile.id, intent_of(answer->choice()));
  } else if (&member == roster_.leader()) {
    return leader_request(member, message);
  } else {
    return refuse(member, refusals::not_leader());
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
    Member* unwanted = roster_.with_id(MemberId{removal->member()});
    if (unwanted == nullptr || unwanted == &leader) return;
    expel(*unwanted);
  } else if (const auto* pardon = message.request_as_LetBack()) {
    access_.removed.erase(ProfileId{pardon->profile()});
  } else if (roster_.anyone_playing()) {
    return refuse(leader, refusals::in_match());
  } else if (message.request_type() == shell::Request::Start) {
    start_match();
  } else if (message.request_type() == shell::Request::BackToLobby) {
    saves_.cancel_load();
    end_match();
    unfinished_.reset();
  }
  changed_ = true;
}

void Room::pick_team(Member& member, int team) {
  if (member.has_player_seat() || lifecycle_.is_loading()) return refuse(member, refusals::in_match());
  // In the lobby anybody may use the owner's seat, since the owner takes it back on returning.
  const bool reserved = runner_ && member.team == audience && reserves_last_seat_from(member.profile.id);
  if (reserved || !roster_.has_room_on(team, selection_.seating()))
    return refuse(member, refusals::team_full());
  member.team = team;
  member.ready = false;
  if (member.watching() && team != audience) runner_->promote(member, &member == roster_.leader());
  changed_ = true;
}

void Room::change_option(Member& leader, const std::string& key, const std::string& value) {
  if (!lifecycle_.is(Activity::lobby)) return refuse(leader, refusals::in_match());
  OptionValues values = selection_.options.values();
  values[key] = value;
  auto options = Options::parse(selection_.game->options(), values);
  // Everybody is sent the settings again either way, which puts the leader's form back as it was.
  changed_ = true;
  if (!options) return refuse(leader, refusals::bad_option(options.error()));
  const Seating before = selection_.seating();
  const Seating after = selection_.game->seating(*options);
  if (after.seats < roster_.players()) return refuse(leader, refusals::too_few_seats());

  selection_.options = std::move(*options);
  unfinished_.reset();
  const auto teamless = [&](const Member& member) { return member.team >= after.seats / after.team_size; };
  if (after.team_size != before.team_size || roster_.find(teamless) != nullptr) roster_.regroup(after);
}

void Room::say(Member& speaker, std::string_view typed, bool team_only) {
  const auto text = tidy_text(typed, limits::chat_length);
  if (!text) return refuse(speaker, refusals::bad_chat());
  if (!speaker.chat.spend(now())) return refuse(speaker, refusals::chat_rate());
  const Buffer message = chat_message(speaker, *text, team_only);
  for (const Member& member : roster_) {
    if (!team_only || member.is_teammate_of(speaker)) member.send(message);
  }
}

void Room::set_voice(Member& member, bool on) {
  const auto in_voice = [](const Member& one) { return one.voice != VoiceId::off; };
  if (on == in_voice(member)) return;
  if (on) {
    if (std::ranges::count_if(roster_, in_voice) >= limits::voices)
      return refuse(member, refusals::voice_full(limits::voices));
    // Each join makes every other page set up a new peer connection.
    if (!member.voice_joins.spend(now())) return refuse(member, refusals::voice_rate());
    member.send(voice_terms_message(context_.ice_servers));
  }
  member.voice = on ? VoiceId{++last_voice_} : VoiceId::off;
  changed_ = true;
}

void Room::relay(const Connection& connection, const shell::Signal& signal) {
  Member* sender = roster_.at(connection);
  if (sender == nullptr || sender->voice == VoiceId::off) return;
  if (!sender->signals.spend(now())) return refuse(*sender, refusals::signal_rate());
  if (signal.text()->size() > limits::signal_bytes)
    return refuse(*sender, refusals::signal_size(limits::signal_bytes));
  const VoiceId wanted{signal.voice()};
  if (wanted == VoiceId::off || wanted == sender->voice) return;
  // The receiver may have just left voice; the next room state tells the sender.
  if (const Member* reader = roster_.find([wanted](const Member& member) { return member.voice == wanted; }))
    reader->send(signal_message(sender->voice, signal));
}

}  // namespace parlor
