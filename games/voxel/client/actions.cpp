#include "voxel/client/actions.hpp"

#include <utility>

namespace parlor::voxel {

namespace {

static_assert(std::to_underlying(fb::Shape::MAX) == std::to_underlying(Shape::walls));
static_assert(std::to_underlying(fb::BattleVerb::MAX) == std::to_underlying(BattleAction::Verb::keep));

void go_to(Session& session, BlockPos place) { session.teleport(place.x, place.y, place.z); }

void go_to_person(Session& session, int seat) {
  const auto found = session.others().find(static_cast<std::uint16_t>(seat));
  if (found != session.others().end()) go_to(session, (found->second.stance.feet + Point{0, 0.9, 0}).block());
}

/// Those that need a marked box.
void act_on_box(Session& session, fb::Action action, std::array<int, 3> numbers, std::string text) {
  const auto [a, b, c] = numbers;
  const auto box = session.selection();
  if (!box) return;
  if (action == fb::Action::SaveClip) session.send(SaveClip{*box, std::move(text)});
  if (action == fb::Action::ClaimPlot) session.send(ClaimPlot{*box});
  if (action == fb::Action::PreviewRollbackInBox)
    session.send_from_here(PreviewRollback{{}, static_cast<RecordId>(a), box, b, c});
}

}  // namespace

void act(Session& session, fb::Action action, std::array<int, 3> numbers, std::string text) {
  using Action = fb::Action;
  using Verb = BoxEdit::Verb;
  const auto [a, b, c] = numbers;
  const auto id = static_cast<RecordId>(a);
  switch (action) {
    case Action::Remove: return session.remove();
    case Action::Place:
    case Action::PlaceAnyway: return session.place(action == Action::PlaceAnyway);
    case Action::Pick: return session.pick();
    case Action::Hold: return session.hold(static_cast<BlockId>(a));
    case Action::ChooseSlot: return session.choose_slot(a);
    case Action::CycleSlot: return session.choose_slot(static_cast<int>(session.slot()) + a);
    case Action::ToggleFlight: return session.toggle_flight();
    case Action::Undo:
    case Action::Redo: return session.send_edit(UndoRedo{action == Action::Redo});

    case Action::MarkCorner: return session.mark_corner();
    case Action::ClearMarks: return session.clear_marks();
    case Action::Fill: return session.edit_box(Verb::fill, session.held(), static_cast<Shape>(a));
    case Action::Empty: return session.edit_box(Verb::fill, BlockId::air);
    case Action::Hollow: return session.edit_box(Verb::hollow, {});
    case Action::Replace: return session.edit_box(Verb::replace, session.held());
    case Action::Stack: return session.stack(a);
    case Action::Copy: return session.edit_box(Verb::copy, {});
    case Action::Move: return session.begin_move();
    case Action::Paste: return session.paste();
    case Action::TurnPaste: return session.turn_paste();
    case Action::MirrorPaste: return session.mirror_paste();
    case Action::MovePaste: return session.move_paste(a, b, c);
    case Action::CancelPaste: return session.cancel_paste();
    case Action::LoadClip: return session.load_clip(std::move(text));
    case Action::SaveClip:
    case Action::ClaimPlot:
    case Action::PreviewRollbackInBox: return act_on_box(session, action, numbers, std::move(text));

    case Action::WriteSign: return session.send_edit(WriteSign{{a, b, c}, std::move(text)});
    case Action::AddWaypoint: return session.send_from_here(AddWaypoint{std::move(text)});
    case Action::InviteToPlot: return session.send(InviteToPlot{id, static_cast<RecordId>(b), c != 0});
    case Action::RemoveRecord: return session.send(RemoveRecord{id});
    case Action::SetRole: return session.send(SetRole{id, static_cast<WorldRole>(b)});
    case Action::AskHistory: return session.send(AskHistory{session.pointed_at()});
    case Action::PreviewRollback: return session.send_from_here(PreviewRollback{{}, id, {}, b, c});
    case Action::PreviewSnapshot:
      return session.send_from_here(PreviewRollback{id, {}, b != 0 ? session.selection() : std::nullopt});
    case Action::ApplyRollback: return session.send_edit(ApplyRollback{});
    case Action::TakeSnapshot: return session.send(TakeSnapshot{std::move(text)});
    case Action::Battle:
      return session.send(BattleAction{static_cast<BattleAction::Verb>(a), b, std::move(text)});

    case Action::Teleport: return session.teleport(a, b, c);
    case Action::TeleportToGround: return session.teleport(a, std::nullopt, c);
    case Action::GoToPerson: return go_to_person(session, a);
    case Action::GoHome: return go_to(session, session.player_data().home);
    case Action::SetHome: return session.set_home();
    case Action::SetClock: return session.send(Clock{std::clamp(a, 0, Clock::seconds_a_day - 1), b != 0});
    case Action::SetViewDistance: return session.set_view_distance(a);
    case Action::FollowNext: return session.follow_next();
    case Action::SetOrbit: return session.set_orbit(a != 0);
  }
}

}  // namespace parlor::voxel
