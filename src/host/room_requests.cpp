// The shell's requests: lobby settings, chat, and the signalling that introduces pages to each other for
// voice. Their audio goes from page to page, never through the host.

#include <algorithm>
#include <utility>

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

/// Without the games that this host does not have.
std::vector<std::string> read_playlist(const shell::SetPlaylist& message, const Games& games) {
  std::vector<std::string> ids;
  for (const flatbuffers::String* id : *message.games()) {
    if (find_game(games, id->string_view()) != nullptr && ids.size() < limits::playlist_games)
      ids.push_back(id->str());
  }
  return ids;
}

}  // namespace

void Room::request(const Connection& connection, const shell::FromPage& message) {
  Member* member = roster_.at(connection);
  if (member == nullptr || member->is_display) return;
  active_at_ = now();
  dispatch([&] { member_request(*member, message); });
}

void Room::member_request(Member& member, const shell::FromPage& message) {
  if (const auto* speech = message.request_as_Say())
    return say(member, speech->text()->string_view(), speech->team_only());
  if (const auto* voice = message.request_as_SetVoice()) return set_voice(member, voice->on());
  if (const auto* reaction = message.request_as_React()) {
    if (reaction->kind() < limits::reactions && member.reactions.spend(now()))
      roster_.broadcast(reaction_message(member.id, reaction->kind()));
    return;
  }

  if (const auto* drawn = message.request_as_Drawn()) {
    changed_ = changed_ || (member.seat && member.seat->match->waits_for(member));
    member.drawn = drawn->channel();
    return;
  }

  if (const auto* complaint = message.request_as_Report()) return report(member, *complaint);
  if (const auto* naming = message.request_as_Rename())
    return rename(member, naming->name()->string_view(), naming->avatar());
  if (quick_ && message.request_type() != shell::Request::Leave) return;

  if (const auto* pick = message.request_as_PickTeam()) return pick_team(member, pick->team());
  if (message.request_type() == shell::Request::PlayAgain) {
    member.ready = round_.exists() && !member.playing() && member.team != audience;
  } else if (const auto* ready = message.request_as_SetReady()) {
    if (!round_.exists()) member.ready = ready->on();
  } else if (const auto* loading = message.request_as_SetLoading()) {
    member.loading = loading->on();
  } else if (const auto* vote = message.request_as_Vote()) {
    if (lifecycle_.is(Activity::voting)) member.vote = find_game(context_.games, vote->game()->string_view());
  } else if (const auto* wanted = message.request_as_Watch()) {
    watch(member, wanted->channel());
  } else if (message.request_type() == shell::Request::Leave) {
    dismiss(member, Dismissal::left);
  } else if (const auto* answer = message.request_as_AnswerSave()) {
    saves_.answer(member.profile.id, intent_of(answer->choice()));
  } else if (&member != roster_.leader()) {
    return refuse(member, refusals::not_leader());
  } else if (!access_request(member, message)) {
    return leader_request(member, message);
  }
  changed_ = true;
}

void Room::set_listed(bool listed) {
  access_.listed = listed;
  if (!listed || std::exchange(party_.was_listed, true)) return;
  for (const Member& member : roster_) party_.friends.insert(member.profile.id);
  for (const auto& [profile, place] : party_.expected) party_.friends.insert(profile);
}

bool Room::access_request(const Member& leader, const shell::FromPage& message) {
  if (const auto* listing = message.request_as_SetListed()) {
    set_listed(listing->listed());
  } else if (const auto* lock = message.request_as_SetPassword()) {
    const std::string_view password = lock->password()->string_view();
    access_.password_hash = password.empty() ? Buffer{} : hash_password(password);
    party_.expected.clear();
  } else if (const auto* joining = message.request_as_SetJoinMode()) {
    if (joining->mode() <= shell::JoinMode::MAX) party_.join_mode = static_cast<JoinMode>(joining->mode());
    if (party_.join_mode != JoinMode::ask) knocks_.clear();
  } else if (const auto* admission = message.request_as_Admit()) {
    answer_knock(ProfileId{admission->profile()}, admission->admit());
  } else if (const auto* removal = message.request_as_Remove()) {
    Member* unwanted = roster_.with_id(MemberId{removal->member()});
    if (unwanted != nullptr && unwanted != &leader) expel(*unwanted);
  } else if (const auto* pardon = message.request_as_LetBack()) {
    access_.removed.erase(ProfileId{pardon->profile()});
  } else if (const auto* handover = message.request_as_HandOver()) {
    const Member* heir = roster_.with_id(MemberId{handover->member()});
    if (heir == nullptr || heir->is_display) return true;
    if (selection_.world_file) become_party();
    roster_.choose_leader(heir->profile.id);
  } else {
    return false;
  }
  return true;
}

void Room::leader_request(Member& leader, const shell::FromPage& message) {
  if (const auto* setting = message.request_as_Setting())
    return change_option(leader, setting->key()->str(), setting->value()->str());

  // A world has no end, and loses nothing when it is left.
  const bool interrupts = roster_.anyone_playing() && !selection_.world_file;
  const shell::Request kind = message.request_type();
  changed_ = true;
  if (const auto* playlist = message.request_as_SetPlaylist()) {
    party_.playlist = read_playlist(*playlist, context_.games);
  } else if (is_database_away_ &&
             (switch_ || kind == shell::Request::ChooseGame || kind == shell::Request::ChoosePack)) {
    refuse(leader, refusals::database_away());
  } else if (switch_ || (interrupts && kind != shell::Request::EndRound)) {
    refuse(leader, refusals::in_match());
  } else if (const auto* choice = message.request_as_ChooseGame()) {
    const Game* game = find_game(context_.games, choice->game()->string_view());
    game != nullptr ? choose_game(*game) : refuse(leader, refusals::no_game());
  } else if (const auto* pack = message.request_as_ChoosePack()) {
    choose_pack(pack->document()->str());
  } else if (selection_.world_file && round_.exists()) {
    if (kind != shell::Request::EndRound) return refuse(leader, refusals::in_match());
    become_party();
    begin_switch(request_again());
  } else if (kind == shell::Request::StartCountdown && lifecycle_.is(Activity::lobby)) {
    begin_countdown();
  } else if (kind == shell::Request::Start || kind == shell::Request::StartCountdown) {
    start_round();
  } else {
    // The rest all take place in the lobby.
    cancel_start();
    end_round();
    unfinished_.reset();
    if (const auto* wanted = message.request_as_SetFormat(); wanted && wanted->format() <= shell::Format::MAX)
      set_format(static_cast<Format>(wanted->format()));
    if (kind == shell::Request::CallVote) call_vote();
    if (kind == shell::Request::EndEvening) end_evening();
  }
}

void Room::pick_team(Member& member, int team) {
  if (member.has_player_seat() || lifecycle_.is_loading()) return refuse(member, refusals::in_match());
  // In the lobby anybody may use the owner's seat, since the owner takes it back on returning.
  const bool reserved = round_.exists() && format() == Format::single && member.team == audience &&
                        reserves_last_seat_from(member.profile.id);
  if (reserved || !roster_.has_room_on(team, places())) return refuse(member, refusals::team_full());
  member.team = team;
  member.sits_out = team == audience;
  member.ready = false;
  if (!round_.is_over() && may_take_seat(member)) seat_as_player(member, round_.matches.front(), team);
  changed_ = true;
}

void Room::change_option(Member& leader, const std::string& key, const std::string& value) {
  // Everybody is sent the settings again either way, which puts the leader's form back as it was.
  changed_ = true;
  if (!lifecycle_.is(Activity::lobby)) return refuse(leader, refusals::in_match());
  OptionValues values = selection_.options.values();
  values[key] = value;
  auto options = Options::parse(selection_.game->options(), values);
  if (!options) return refuse(leader, refusals::bad_option(options.error()));
  if (format() == Format::single && selection_.game->seating(*options).seats < roster_.players())
    return refuse(leader, refusals::too_few_seats());

  const Seating before = places();
  selection_.options = std::move(*options);
  fixed_options_ = selection_.fixed_options();
  unfinished_.reset();
  roster_.regroup(before, places());
}

void Room::rename(Member& member, std::string_view typed, int avatar) {
  const auto name = tidy_text(typed, limits::name_length);
  if (!name) return refuse(member, refusals::bad_name(limits::name_length));
  if (context_.policy.words.forbids(*name)) return refuse(member, refusals::bad_words());
  if (*name != member.profile.name && !may_speak(member)) return;
  member.profile.name = *name;
  member.profile.avatar = avatar % Profile::avatars;
  changed_ = true;
}

void Room::say(Member& speaker, std::string_view typed, bool team_only) {
  const auto text = tidy_text(typed, limits::chat_length);
  if (!text) return refuse(speaker, refusals::bad_chat());
  if (!speaker.chat.spend(now())) return refuse(speaker, refusals::chat_rate());
  if (!may_speak(speaker)) return;
  if (context_.policy.words.forbids(*text)) return refuse(speaker, refusals::bad_words());
  ChatLine line{static_cast<std::uint32_t>(random_seed()), speaker.id, speaker.profile, *text, team_only};
  const Buffer message = chat_message(line, /*is_old=*/false);
  roster_.for_each_connected([&](const Member& reader) {
    if (team_only && (reader.is_display || !reader.is_teammate_of(speaker))) return;
    reader.send(message);
    if (team_only) line.readers.push_back(reader.id);
  });
  recent_chat_.push_back(std::move(line));
  if (std::cmp_greater(std::ranges::count(recent_chat_, team_only, &ChatLine::team_only),
                       limits::recent_chat_lines))
    recent_chat_.erase(std::ranges::find(recent_chat_, team_only, &ChatLine::team_only));
}

bool Room::limits_voice() const {
  return context_.policy.is_public && !context_.policy.stranger_voice && (quick_ || party_.was_listed);
}

void Room::set_voice(Member& member, bool on) {
  const auto in_voice = [&](const Member& one) { return one.voice != VoiceId::off && may_hear(one, member); };
  if (on == in_voice(member)) return;
  if (on) {
    if (!may_speak(member)) return;
    if (limits_voice() && !roster_.has_company(member)) return refuse(member, refusals::no_voice());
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
  const Member* reader = roster_.find([wanted](const Member& member) { return member.voice == wanted; });
  if (reader != nullptr && may_hear(*sender, *reader)) reader->send(signal_message(sender->voice, signal));
}

}  // namespace parlor
