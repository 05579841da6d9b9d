#include "host/messages.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/mapped.hpp"
#include "engine/error_json.hpp"
#include "engine/pack.hpp"
#include "host/match_runner.hpp"
#include "shell_generated.h"

namespace parlor {

namespace {

template <class Table>
Buffer finish(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Table> update) {
  builder.Finish(shell::CreateFromHost(builder, shell::UpdateTraits<Table>::enum_value, update.Union()));
  Buffer message(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
  message.push_back(shell_channel);
  return message;
}

using Builder = flatbuffers::FlatBufferBuilder;

/// Negative for none.
int milliseconds_of(std::optional<Duration> time) {
  if (!time) return -1;
  return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(std::max(*time, Duration{})).count());
}

auto pack_settings(Builder& builder, const auto& pairs) {
  std::vector<flatbuffers::Offset<shell::Setting>> settings;
  settings.reserve(pairs.size());
  for (const auto& [key, value] : pairs)
    settings.push_back(shell::CreateSettingDirect(builder, key.c_str(), value.c_str()));
  return settings;
}

auto pack_member(Builder& builder, const Member& member, const Member* leader, const Member& reader,
                 const RoomSummary& room) {
  const std::string vote(member.vote != nullptr ? member.vote->id() : "");
  const VoiceId voice = room.limits_voice && member.circle != reader.circle ? VoiceId::off : member.voice;
  return shell::CreateMemberDirect(
      builder, std::to_underlying(member.id), member.profile.name.c_str(), member.team, &member == leader,
      member.connection != nullptr, member.seat.has_value(), member.playing(), member.ready,
      member.watching(), !reader.is_display && member.is_teammate_of(reader), std::to_underlying(voice),
      member.seat && member.seat->at_stake, static_cast<std::uint8_t>(member.profile.avatar),
      std::to_underlying(member.person()), member.seat ? member.seat->channel : shell_channel,
      member.loading || (member.seat && member.seat->match->waits_for(member)),
      vote.empty() ? nullptr : vote.c_str());
}

auto pack_party(Builder& builder, const RoomSummary& room, const Roster& roster, const Member& reader) {
  std::vector<flatbuffers::Offset<shell::Knock>> knocks;
  for (const auto& [id, name, avatar, is_introduced] : room.knocks) {
    if (&reader != roster.leader()) break;
    knocks.push_back(shell::CreateKnockDirect(builder, std::to_underlying(id), name.c_str(),
                                              static_cast<std::uint8_t>(avatar)));
  }
  const auto pack_text = [&](const std::string& text) { return builder.CreateString(text); };
  const auto playlist = mapped(room.playlist, pack_text);
  const auto offers = mapped(room.offers, [&](const GameOffer& offer) {
    return shell::CreateOfferDirect(builder, offer.game.c_str(), offer.seats, offer.minutes, offer.matches,
                                    offer.bots, offer.waiting, offer.cooperative);
  });
  const auto matches = mapped(room.matches, [&](const MatchSummary& match) {
    const auto people = mapped(match.people, pack_text);
    return shell::CreateMatchSummaryDirect(builder, match.channel, match.is_over, match.is_held, &people,
                                           static_cast<double>(match.score.value_or(-1)));
  });
  const auto queue = mapped(room.queue, [](PersonId person) { return std::to_underlying(person); });
  std::vector<flatbuffers::Offset<shell::Member>> displays;
  for (const Member& display : roster.displays())
    displays.push_back(pack_member(builder, display, nullptr, reader, room));
  return shell::CreatePartyDirect(builder, room.is_party, static_cast<shell::Format>(room.format),
                                  static_cast<shell::JoinMode>(room.join_mode), room.join_code.c_str(),
                                  &knocks, &playlist, &offers, &matches, &queue, &displays, room.places.seats,
                                  room.places.watchers, milliseconds_of(room.vote_ends_in),
                                  milliseconds_of(room.starts_in));
}

}  // namespace

Buffer room_state_message(const RoomSummary& room, const Options& options, const Roster& roster,
                          const Member& reader) {
  Builder builder;
  std::vector<flatbuffers::Offset<shell::Member>> members;
  const Member* leader = roster.leader();
  for (const Member& member : roster) members.push_back(pack_member(builder, member, leader, reader, room));
  const auto settings = pack_settings(builder, options.values());
  const auto fixed = pack_settings(builder, room.fixed_options);
  std::vector<flatbuffers::Offset<shell::Removed>> removed;
  for (const auto& [profile, name] : room.removed) {
    if (&reader == leader)
      removed.push_back(shell::CreateRemovedDirect(builder, std::to_underlying(profile), name.c_str()));
  }
  const auto stops_in = std::chrono::ceil<std::chrono::seconds>(room.stops_in.value_or(Duration{}));
  const auto is_reader = [&](ProfileId profile) {
    return !reader.is_display && profile == reader.profile.id;
  };
  flatbuffers::Offset<shell::SaveQuestion> question;
  if (const auto& open = room.saves.question; open && is_reader(open->asked)) {
    question = shell::CreateSaveQuestionDirect(builder, static_cast<shell::SaveState>(open->state),
                                               open->facts.c_str(), open->from_lobby);
  }
  const std::uint8_t channel = reader.seat ? reader.seat->channel : room.channel;
  const bool has_replay = reader.seat && std::ranges::any_of(room.matches, [&](const MatchSummary& match) {
                            return match.channel == channel && match.is_over;
                          });
  const auto party = pack_party(builder, room, roster, reader);
  const auto& played = room.played->pack();
  const auto pack = shell::CreatePackDirect(builder, played ? played->id.c_str() : "",
                                            room.pack.game ? room.pack.game->pack()->name.c_str() : "",
                                            room.pack.document.c_str());
  return finish(builder,
                shell::CreateRoomStateDirect(
                    builder, static_cast<shell::Phase>(room.phase), channel, std::to_underlying(reader.id),
                    &members, &settings, room.seating.seats, room.seating.team_size, room.listed, room.locked,
                    room.seating.watchers, has_replay ? reader.seat->replay.c_str() : "",
                    room.world_file && is_reader(room.world_file->owner) ? room.world_file->id.c_str() : "",
                    static_cast<int>(stops_in.count()), room.saves.opening, question,
                    room.saves.failure.c_str(), room.seating.bots, &fixed, room.awaits_owner, &removed,
                    room.game.c_str(), room.world_file.has_value(), party, room.is_quick, room.limits_voice,
                    !room.limits_voice || roster.has_company(reader), pack, room.match_lost));
}

Buffer ping_message(std::uint32_t nonce, Duration round_trip, Duration tick_time) {
  Builder builder;
  using Millis = std::chrono::duration<float, std::milli>;
  return finish(builder,
                shell::CreatePing(builder, nonce, Millis(round_trip).count(), Millis(tick_time).count()));
}

Buffer chat_message(const ChatLine& line, bool is_old) {
  Builder builder;
  return finish(builder,
                shell::CreateChatDirect(builder, std::to_underlying(line.member), line.speaker.name.c_str(),
                                        line.text.c_str(), line.team_only, line.id,
                                        static_cast<std::uint8_t>(line.speaker.avatar), is_old));
}

Buffer reaction_message(MemberId member, std::uint8_t kind) {
  Builder builder;
  return finish(builder, shell::CreateReaction(builder, std::to_underlying(member), kind));
}

Buffer evening_message(const Evening& evening) {
  Builder builder;
  return finish(builder, shell::CreateEveningDirect(builder, describe(evening).dump().c_str()));
}

Buffer footage_message(std::uint8_t channel, const Segment& segment, const ReplayHeader& header) {
  Builder builder;
  return finish(builder, shell::CreateFootageDirect(builder, channel, header.codec, header.ticks_per_second,
                                                    segment.first_tick, segment.last_tick, &segment.records));
}

Buffer voice_terms_message(const IceServers& servers) {
  Builder builder;
  std::vector<flatbuffers::Offset<shell::IceServer>> listed;
  listed.reserve(servers.urls.size());
  for (const std::string& url : servers.urls) {
    listed.push_back(shell::CreateIceServerDirect(builder, url.c_str(), servers.turn_username.c_str(),
                                                  servers.turn_password.c_str()));
  }
  return finish(builder, shell::CreateVoiceTermsDirect(builder, &listed, limits::signal_bytes));
}

Buffer signal_message(VoiceId sender, const shell::Signal& signal) {
  Builder builder;
  const auto text = builder.CreateString(signal.text());
  return finish(builder,
                shell::CreateSignal(builder, std::to_underlying(sender), signal.kind(), text, signal.more()));
}

Buffer redirect_message(const std::string& code, WithParty with_party) {
  Builder builder;
  return finish(builder, shell::CreateRedirectDirect(builder, code.c_str(), with_party == WithParty::yes));
}

Buffer reported_message() {
  Builder builder;
  return finish(builder, shell::CreateReported(builder));
}

Buffer refusal_message(const Error& refusal) {
  Builder builder;
  return finish(builder, shell::CreateRefusalDirect(builder, error_json_text(refusal).c_str()));
}

}  // namespace parlor
