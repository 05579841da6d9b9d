// Cybrion's client, and its own exports: the player's actions, meshing jobs, and models for the page.

#include "client/exports.hpp"

#include "voxel/client/actions.hpp"
#include "voxel/client/current_session.hpp"
#include "voxel/client/frame.hpp"
#include "voxel/client/mesh_worker.hpp"
#include "voxel/client/model.hpp"
#include "voxel_generated.h"

namespace parlor::voxel {

namespace {

flatbuffers::FlatBufferBuilder builder;
std::unique_ptr<Session> session;  ///< On the page, from the first match info on.
std::unique_ptr<MeshWorker> worker;  ///< In a worker.
Buffer job_bytes;

class VoxelClient final : public Client {
 public:
  /// An `fb::Scenery`, which holds only the reason if the world could not be loaded.
  Bytes match_info() override {
    if (load_error_) {
      builder.Clear();
      builder.Finish(fb::CreateSceneryDirect(builder, load_error_->why.c_str()));
    } else {
      write_scenery(*session, builder);
    }
    return finished_bytes(builder);
  }

  Received receive(Bytes message, Millis /*now*/) override {
    auto update = decode_update(message);
    if (!update) return Received::malformed;
    if (auto* info = std::get_if<MatchInfo>(&*update)) {
      session = std::make_unique<Session>(std::move(*info));
      load_error_.reset();
    } else if (const auto* error = std::get_if<LoadError>(&*update)) {
      session.reset();
      load_error_ = *error;
    } else {
      if (session) session->receive(std::move(*update));
      return Received::update;
    }
    return Received::match_info;
  }

  /// The page calls `advance` first, so that a click acts on the block that this frame shows.
  Bytes frame(Millis /*now*/) override {
    if (!session) return {};
    write_frame(*session, builder);
    return finished_bytes(builder);
  }

  bool write_message(Buffer& out) override { return session && session->write_message(out); }

 private:
  std::optional<LoadError> load_error_;
};

VoxelClient client;

std::size_t output_model(const Model& model) {
  builder.Clear();
  builder.Finish(fb::CreateModelDirect(builder, &model.positions, &model.uvs, &model.textures, &model.faces));
  return wasm::output(finished_bytes(builder));
}

}  // namespace

// These need a session.

Session& current_session() { return *session; }

/// The input is the action's text.
[[clang::export_name("act")]] void export_act(fb::Action action, int a, int b, int c) {
  act(*session, action, {a, b, c}, std::string(text_of(wasm::input())));
}

/// Outputs the host's next `fb::Report`, if there is one.
[[clang::export_name("nextReport")]] std::size_t export_next_report() {
  job_bytes = session->take_report();
  return wasm::output(job_bytes);
}

[[clang::export_name("advance")]] void export_advance(double seconds, float right, float up, float walk_x,
                                                      float walk_y, int rise, bool hurry) {
  session->look(right, up);
  session->advance({{walk_x, walk_y}, rise, hurry}, seconds);
}

/// Outputs the next meshing job for one of the workers, if there is one.
[[clang::export_name("nextJob")]] std::size_t export_next_job(int number, int workers) {
  job_bytes.clear();
  if (const auto job = session->meshes().next(session->chunk_cache(), number, workers))
    encode(*job, job_bytes);
  return wasm::output(job_bytes);
}

/// Returns whether the worker's mesh of that column is still wanted.
[[clang::export_name("finishJob")]] bool export_finish_job(int x, int z) {
  return session->meshes().finish({x, z});
}

[[clang::export_name("itemModel")]] std::size_t export_item_model(BlockId item) {
  return output_model(model_of(item, session->blocks()));
}

/// Outputs nothing unless a box is marked, is not too large, and is all in view.
[[clang::export_name("boxModel")]] std::size_t export_box_model() {
  ChunkCache& chunks = session->chunk_cache();
  const auto box = session->selection();
  bool known = box && session->rules().allows(*box);
  if (known) box->for_each_chunk([&](ChunkPos at) { known = known && chunks.knows(at.column()); });
  return known ? output_model(model_of(*box, session->blocks(), [&](BlockPos at) { return chunks.at(at); }))
               : 0;
}

[[clang::export_name("clipboardModel")]] std::size_t export_clipboard_model() {
  const Clipboard& clipboard = session->clipboard();
  const BlockBox box = clipboard.box_at({}, 0);
  return output_model(
      model_of(box, session->blocks(), [&](BlockPos at) { return clipboard.blocks[box.index_of(at)]; }));
}

// These run in a worker.

/// The input is the host's match info message.
[[clang::export_name("startWorker")]] void export_start_worker() {
  auto match_info = std::get<MatchInfo>(decode_update(wasm::input()).value());
  worker = std::make_unique<MeshWorker>(std::move(match_info.blocks), match_info.landscape);
}

/// The input is a job. Outputs its mesh.
[[clang::export_name("mesh")]] std::size_t export_mesh() {
  MeshJob job = decode_job(wasm::input()).value();
  const fb::ColumnPlace at(job.column.x, job.column.z);
  const ColumnMesh& mesh = worker->mesh(std::move(job));
  builder.Clear();
  const auto words = [&](Pass pass) {
    const std::vector<Vertex>& vertices = mesh[index(pass)];
    return builder.CreateVector(reinterpret_cast<const std::uint32_t*>(vertices.data()), 2 * vertices.size());
  };
  builder.Finish(fb::CreateColumnMesh(builder, &at, words(Pass::solid), words(Pass::cutout),
                                      words(Pass::water), words(Pass::unlit)));
  return wasm::output(finished_bytes(builder));
}

}  // namespace parlor::voxel

parlor::Client& parlor::wasm::client() { return voxel::client; }
