#include "host/messages.hpp"

#include <utility>

#include "engine/error_json.hpp"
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

}  // namespace

Buffer room_state_message(const RoomSummary& room, const Options& options, const Roster& roster,
                          const Member& reader) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<shell::Member>> members;
  const Member* leader = roster.leader();
  for (const Member& member : roster) {
    members.push_back(shell::CreateMemberDirect(
        builder, std::to_underlying(member.id), member.profile.name.c_str(), member.team, &member == leader,
        member.connection != nullptr, member.seat.has_value(), member.playing(), member.ready,
        member.watching(), member.is_teammate_of(reader), std::to_underlying(member.voice),
        member.seat && member.seat->at_stake));
  }
  std::vector<flatbuffers::Offset<shell::Setting>> settings;
  for (const auto& [key, value] : options.values())
    settings.push_back(shell::CreateSettingDirect(builder, key.c_str(), value.c_str()));
  std::vector<flatbuffers::Offset<shell::Setting>> fixed;
  for (const auto& [key, value] : room.fixed_options)
    fixed.push_back(shell::CreateSettingDirect(builder, key.c_str(), value.c_str()));
  std::vector<flatbuffers::Offset<shell::Removed>> removed;
  for (const auto& [profile, name] : room.removed) {
    if (&reader == leader)
      removed.push_back(shell::CreateRemovedDirect(builder, std::to_underlying(profile), name.c_str()));
  }
  const auto stops_in = std::chrono::ceil<std::chrono::seconds>(room.stops_in.value_or(Duration{}));
  flatbuffers::Offset<shell::SaveQuestion> question;
  if (const auto& open = room.saves.question; open && open->asked == reader.profile.id) {
    question = shell::CreateSaveQuestionDirect(builder, static_cast<shell::SaveState>(open->state),
                                               open->facts.c_str(), open->from_lobby);
  }
  return finish(
      builder,
      shell::CreateRoomStateDirect(
          builder, static_cast<shell::Phase>(room.phase), room.round, std::to_underlying(reader.id), &members,
          &settings, room.seating.seats, room.seating.team_size, room.listed, room.locked,
          room.seating.watchers, room.phase == Phase::over && reader.seat ? reader.seat->replay.c_str() : "",
          reader.profile.id == roster.maker() ? room.world_file.c_str() : "",
          static_cast<int>(stops_in.count()), room.saves.opening, question, room.saves.failure.c_str(),
          room.seating.bots, &fixed, room.awaits_owner, &removed));
}

Buffer ping_message(std::uint32_t nonce, Duration round_trip, Duration tick_time) {
  flatbuffers::FlatBufferBuilder builder;
  using Millis = std::chrono::duration<float, std::milli>;
  return finish(builder,
                shell::CreatePing(builder, nonce, Millis(round_trip).count(), Millis(tick_time).count()));
}

Buffer chat_message(const Member& speaker, const std::string& text, bool team_only) {
  flatbuffers::FlatBufferBuilder builder;
  return finish(builder, shell::CreateChatDirect(builder, std::to_underlying(speaker.id),
                                                 speaker.profile.name.c_str(), text.c_str(), team_only));
}

Buffer voice_terms_message(const IceServers& servers) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<shell::IceServer>> listed;
  listed.reserve(servers.urls.size());
  for (const std::string& url : servers.urls) {
    listed.push_back(shell::CreateIceServerDirect(builder, url.c_str(), servers.turn_username.c_str(),
                                                  servers.turn_password.c_str()));
  }
  return finish(builder, shell::CreateVoiceTermsDirect(builder, &listed, limits::signal_bytes));
}

Buffer signal_message(VoiceId sender, const shell::Signal& signal) {
  flatbuffers::FlatBufferBuilder builder;
  const auto text = builder.CreateString(signal.text());
  return finish(builder,
                shell::CreateSignal(builder, std::to_underlying(sender), signal.kind(), text, signal.more()));
}

Buffer redirect_message(const std::string& code) {
  flatbuffers::FlatBufferBuilder builder;
  return finish(builder, shell::CreateRedirectDirect(builder, code.c_str()));
}

Buffer refusal_message(const Error& refusal) {
  flatbuffers::FlatBufferBuilder builder;
  return finish(builder, shell::CreateRefusalDirect(builder, error_json_text(refusal).c_str()));
}

}  // namespace parlor
