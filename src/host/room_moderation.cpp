// Players' reports of each other, and the owner's mutes and bans.

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "host/errors.hpp"
#include "host/log.hpp"
#include "host/room.hpp"
#include "host/text.hpp"
#include "host/wall_clock.hpp"
#include "shell_generated.h"

namespace parlor {

void Room::report(Member& reporter, const shell::Report& complaint) {
  const MemberId id{complaint.member()};
  std::optional<PastMember> accused;
  if (const Member* present = roster_.with_id(id)) accused = {id, present->profile, present->address};
  if (const auto past = std::ranges::find(past_members_, id, &PastMember::id); past != past_members_.end())
    accused = *past;
  const auto note = complaint.note()->size() == 0
                        ? std::optional<std::string>("")
                        : tidy_text(complaint.note()->string_view(), limits::note_length);
  if (!accused || accused->profile.id == reporter.profile.id || !note ||
      complaint.reason() > shell::ReportReason::MAX)
    return reporter.send(refusal_message(refusals::bad_report(limits::note_length)));
  if (!reporter.reports.spend(now())) return reporter.send(refusal_message(refusals::reports_full()));

  PlayerReport report{
      .accused = accused->profile,
      .address = accused->address,
      .reporter = reporter.profile.id,
      .game = std::string(selection_.game->id()),
      .reason = boost::to_lower_copy(std::string(shell::EnumNameReportReason(complaint.reason()))),
      .note = *note,
      .replay = reporter.last_replay};
  for (const ChatLine& line : recent_chat_) {
    if (!line.team_only || std::ranges::count(line.readers, reporter.id) > 0)
      report.chat.push_back({line.speaker, line.text});
  }
  log_event(Severity::info, "player_reported",
            {{"room", host_.number}, {"profile", std::to_underlying(accused->profile.id)}});
  context_.store.ask<bool>(
      [report](Store& store) { return store.moderation().add(report); },
      [this, alive = std::weak_ptr(alive_), asker = reporter.id](const Expected<bool>& added) {
        const Member* reader = alive.expired() ? nullptr : roster_.with_id(asker);
        if (reader == nullptr) return;
        if (!added) return reader->send(refusal_message(refusals::storage(added.error())));
        reader->send(*added ? reported_message() : refusal_message(refusals::reports_full()));
      });
}

bool Room::may_speak(const Member& member) {
  if (member.muted_until <= unix_time()) return true;
  member.send(refusal_message(refusals::muted(minutes_until(member.muted_until))));
  return false;
}

void Room::review_restrictions() {
  const auto review = [this](const Member& member) {
    context_.store.ask<Restrictions>(
        [profile = member.profile.id, address = member.address](Store& store) {
          return store.moderation().restrictions(profile, address);
        },
        [this, alive = std::weak_ptr(alive_), id = member.id](const Expected<Restrictions>& found) {
          if (!alive.expired() && found) restrict(id, *found);
        });
  };
  std::ranges::for_each(roster_, review);
  std::ranges::for_each(roster_.displays(), review);
}

void Room::restrict(MemberId id, const Restrictions& restrictions) {
  Member* member = roster_.with_id(id);
  if (member == nullptr ||
      (restrictions.banned_until == 0 && restrictions.muted_until == member->muted_until))
    return;
  dispatch([&] {
    if (restrictions.banned_until > 0) return dismiss(*member, Dismissal::banned);
    member->muted_until = restrictions.muted_until;
    if (!may_speak(*member)) set_voice(*member, false);
  });
}

}  // namespace parlor
