// The WebAssembly module's functions, which web/core.ts and web/worker.ts call. Bytes pass through
// core/port.hpp.

#include "core/port.hpp"
#include "voxel/client/frame.hpp"
#include "voxel/client/mesh_worker.hpp"
#include "voxel/client/model.hpp"
#include "voxel_generated.h"

namespace parlor::voxel {

namespace {

struct Module {
  std::unique_ptr<Session> session;
  std::unique_ptr<MeshWorker> worker;
  Buffer out;
  flatbuffers::FlatBufferBuilder builder;
};

Module& state() {
  static Module module;
  return module;
}

std::size_t yield_model(const Model& model) {
  auto& builder = state().builder;
  builder.Clear();
  builder.Finish(fb::CreateModelDirect(builder, &model.positions, &model.uvs, &model.textures, &model.faces));
  return port::yield_built(builder);
}

void go_to(Session& session, BlockPos place) { session.teleport(place.x, place.y, place.z); }

void act(Session& session, fb::Action action, int a, int b, int c) {
  using enum fb::Action;
  switch (action) {
    case Remove: return session.remove();
    case Place:
    case PlaceAnyway: return session.place(action == PlaceAnyway);
    case Pick: return session.pick();
    case Hold: return session.hold(static_cast<BlockId>(a));
    case ChooseSlot: return session.choose_slot(a);
    case CycleSlot: return session.choose_slot(static_cast<int>(session.slot()) + a);
    case ToggleFlight: return session.toggle_flight();
    case Undo:
    case Redo: return session.ask(UndoRedo{action == Redo});
    case MarkCorner: return session.mark_corner();
    case ClearMarks: return session.clear_marks();
    case Fill: return session.edit_box(BoxEdit::Verb::fill, session.held());
    case Hollow: return session.edit_box(BoxEdit::Verb::fill, BlockId::air);
    case Replace: return session.edit_box(BoxEdit::Verb::replace, session.held());
    case Copy: return session.edit_box(BoxEdit::Verb::copy, {});
    case Paste: return session.edit_box(BoxEdit::Verb::paste, {});
    case Teleport: return session.teleport(a, b, c);
    case TeleportToGround: return session.teleport(a, std::nullopt, c);
    case GoToPerson:
      if (const auto found = session.others().find(static_cast<std::uint16_t>(a));
          found != session.others().end())
        go_to(session, (found->second.stance.feet + Point{0, 0.9, 0}).block());
      return;
    case GoHome: return go_to(session, session.belongings().home);
    case SetHome: return session.set_home();
    case SetClock: return session.tell(Clock{std::clamp(a, 0, Clock::seconds_a_day - 1), b != 0});
    case Permit: return session.tell(voxel::Permit{static_cast<std::uint16_t>(a), b != 0});
    case PermitAll: return session.tell(voxel::Permit{std::nullopt, a != 0});
    case SetViewDistance: return session.set_view_distance(a);
  }
}

}  // namespace

extern "C" {

/// Yields the scenery if the message starts a visit, and else nothing; -1 if it is malformed. The others may
/// be called only once there has been scenery with no load error.
[[clang::export_name("receive")]] int voxel_receive() {
  auto update = decode_update(port::inbox());
  auto& [session, worker, out, builder] = state();
  if (!update) return -1;
  if (auto* match_info = std::get_if<MatchInfo>(&*update)) {
    session = std::make_unique<Session>(std::move(*match_info));
    write_scenery(*session, builder);
  } else if (const auto* load_error = std::get_if<LoadError>(&*update)) {
    builder.Clear();
    builder.Finish(fb::CreateSceneryDirect(builder, load_error->why.c_str()));
  } else {
    session->receive(std::move(*update));
    return 0;
  }
  return static_cast<int>(port::yield_built(builder));
}

[[clang::export_name("act")]] void voxel_act(fb::Action action, int a, int b, int c) {
  act(*state().session, action, a, b, c);
}

[[clang::export_name("advance")]] void voxel_advance(double seconds, float right, float up, float walk_x,
                                                     float walk_y, int rise, bool hurry) {
  state().session->look(right, up);
  state().session->advance({{walk_x, walk_y}, rise, hurry}, seconds);
}

[[clang::export_name("frame")]] std::size_t voxel_frame() {
  write_frame(*state().session, state().builder);
  return port::yield_built(state().builder);
}

/// Yields the next message for the host, if there is one.
[[clang::export_name("request")]] std::size_t voxel_request() {
  state().out.clear();
  state().session->write_request(state().out);
  return port::yield(state().out);
}

/// Yields that worker's next job, if there is one.
[[clang::export_name("job")]] std::size_t voxel_job(int worker, int workers) {
  Session& session = *state().session;
  state().out.clear();
  if (const auto job = session.meshes().next(session.chunk_cache(), worker, workers))
    encode(*job, state().out);
  return port::yield(state().out);
}

/// Whether a worker's mesh of a column is still wanted.
[[clang::export_name("finish")]] bool voxel_finish(int x, int z) {
  return state().session->meshes().finish({x, z});
}

[[clang::export_name("item_model")]] std::size_t voxel_item_model(BlockId item) {
  return yield_model(model_of(item, state().session->blocks()));
}

/// Yields nothing unless a box is marked, is not too large, and is all in view.
[[clang::export_name("box_model")]] std::size_t voxel_box_model() {
  Session& session = *state().session;
  const auto box = session.selection();
  bool known = box && session.rules().allows(*box);
  if (known)
    box->for_each_chunk([&](ChunkPos at) { known = known && session.chunk_cache().knows(at.column()); });
  return known ? yield_model(model_of(*box, session.blocks(),
                                      [&](BlockPos at) { return session.chunk_cache().at(at); }))
               : 0;
}

/// In a worker: takes the host's match info.
[[clang::export_name("hire")]] void voxel_hire() {
  auto match_info = std::get<MatchInfo>(decode_update(port::inbox()).value());
  state().worker = std::make_unique<MeshWorker>(std::move(match_info.blocks), match_info.landscape);
}

/// In a worker: takes a job, and yields its mesh.
[[clang::export_name("mesh")]] std::size_t voxel_mesh() {
  MeshJob job = decode_job(port::inbox()).value();
  const fb::ColumnPlace at(job.column.x, job.column.z);
  const ColumnMesh& mesh = state().worker->mesh(std::move(job));
  auto& builder = state().builder;
  builder.Clear();
  const auto words = [&](Pass pass) {
    const std::vector<Vertex>& vertices = mesh[index(pass)];
    return builder.CreateVector(reinterpret_cast<const std::uint32_t*>(vertices.data()), 2 * vertices.size());
  };
  builder.Finish(fb::CreateColumnMesh(builder, &at, words(Pass::solid), words(Pass::cutout),
                                      words(Pass::water), words(Pass::gloom)));
  return port::yield_built(builder);
}
}

}  // namespace parlor::voxel
