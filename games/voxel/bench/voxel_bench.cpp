// The workloads that docs/performance.md describes.

#include <malloc.h>

#include <atomic>
#include <chrono>
#include <fstream>
#include <thread>

#include "bench.hpp"
#include "engine/local_services.hpp"
#include "voxel/bench/mesh_workload.hpp"
#include "voxel/client/horizon/tile_mesh.hpp"
#include "voxel/client/mesh_worker.hpp"
#include "voxel/client/session.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/world_file.hpp"
#include "voxel/match.hpp"

namespace parlor::bench {

namespace {

using namespace parlor::voxel;

constexpr Landscape landscape{.seed = 7};
constexpr int columns_a_side = 20;
/// Only y from -112 to 127 is counted, although whole columns are made.
constexpr double counted_voxels = 640.0 * 640 * 240;
constexpr double megabyte = 1 << 20;

double wall_ms() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

double best_of(int rounds, double (*clock)(), const auto& work) {
  double best = std::numeric_limits<double>::max();
  for (; rounds > 0; --rounds) {
    const double start = clock();
    work();
    best = std::min(best, clock() - start);
  }
  return best;
}

void share_out(int jobs, unsigned threads, const auto& make_worker) {
  std::atomic<int> next = 0;
  std::vector<std::jthread> pool;
  while (pool.size() < threads) {
    pool.emplace_back([&] {
      auto work = make_worker();
      for (int job = next++; job < jobs; job = next++) work(job);
    });
  }
}

/// Light needs the ring of columns round the area, which is made but not counted.
void generate_and_light(unsigned threads) {
  constexpr int side = columns_a_side + 2;
  const Generator generator(landscape, all_blocks());
  std::vector<PreparedColumn> ground(std::size_t{side} * side);
  share_out(side * side, threads, [&] {
    return [&](int job) {
      ground[job] = prepare(generator.column({job % side - 2, job / side - 2}), all_blocks());
    };
  });
  share_out(columns_a_side * columns_a_side, threads, [&] {
    return [&, light = ColumnLight()](int job) mutable {
      Neighbourhood around;
      for (int i = 0; i < 9; ++i)
        around.columns[i] = ground[(job / columns_a_side + i / 3) * side + job % columns_a_side + i % 3];
      light.compute(around);
    };
  });
}

/// Every chunk of every column within 8 of the spawn.
double resident_mb() {
  const Generator generator(landscape, all_blocks());
  const ColumnPos centre = chunk_of(generator.spawn().feet.block()).column();
  std::size_t bytes = 0;
  BlockBox{{-8, 0, -8}, {8, 0, 8}}.for_each([&](BlockPos step) {
    if (!in_range({step.x, step.z}, {}, 8)) return;
    for (const Chunk& chunk : generator.column(centre + ColumnPos{step.x, step.z}))
      bytes += chunk.memory_bytes();
  });
  return static_cast<double>(bytes) / megabyte;
}

/// A host, a page and a worker, joined without sockets. The player flies east at view distance 8, and leaves
/// a block in every column on the way.
nlohmann::json fly() {
  constexpr int blocks = 20'000;
  constexpr int stride = 8;
  LocalServices services;
  const auto open = [] { return std::make_shared<WorldFile>(new_world({}, {.seed = landscape.seed})); };
  VoxelMatch match(default_rules(), all_blocks(), {.seed = landscape.seed}, services, open);
  const Seat seat = match.join({}).value();
  services.deliver();
  match.connect(seat);
  Buffer message;
  match.write_view(seat, message);
  Session page(std::get<MatchInfo>(decode_update(message).value()));
  const auto worker = std::make_unique<MeshWorker>(all_blocks(), landscape);
  page.set_view_distance(8);

  nlohmann::json heap;
  for (int x = 0; x <= blocks; x += stride) {
    page.teleport(x, 200, 0);
    page.advance({}, 0.05);
    if (x % chunk_side == 0)
      page.send_edit(BoxEdit{.from = {x, 190, 0}, .to = {x, 190, 0}, .block = BlockId{1}});
    for (message.clear(); page.write_message(message); message.clear()) match.input(seat, message);
    match.step();
    services.deliver();
    for (message.clear(); match.write_view(seat, message); message.clear())
      page.receive(decode_update(message).value());
    while (auto job = page.meshes().next(page.chunk_cache(), 0, 1)) {
      page.meshes().finish(job->column);
      worker->mesh(std::move(*job));
    }
    page.take_frame_events();
    if (x > 0 && x % (blocks / 5) == 0)
      heap.push_back(static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / megabyte);
  }
  return {{"blocks_flown", blocks},
          {"heap_mb_each_fifth", heap},
          {"edited_chunks", match.world().edited_chunks()}};
}

/// How far it is from a column's middle to the nearest column with no far land.
double covered_radius(const FarLand& land, ColumnPos centre) {
  constexpr int range = 2 * horizon_reach / chunk_side;
  std::int64_t nearest = std::int64_t{range} * range;
  BlockBox{{-range, 0, -range}, {range, 0, range}}.for_each([&](BlockPos step) {
    const ColumnPos column = centre + ColumnPos{step.x, step.z};
    const FarTile* tile = land.tile_at(column);
    if (tile == nullptr || tile->ground.empty())
      nearest = std::min(nearest, distance_squared(column, centre));
  });
  return std::floor((std::sqrt(static_cast<double>(nearest)) - 1) * chunk_side);
}

/// All of the horizon round the spawn, as a page and one worker make it for a graphics card.
nlohmann::json make_horizon(const Landscape& land, HorizonDetail detail) {
  const Generator generator(land, all_blocks());
  const Horizon::Viewer viewer{chunk_of(generator.spawn().feet.block()).column(), 8, detail};
  const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double heap_before = heap();
  const double start = cpu_ms();
  Horizon horizon;
  std::vector<FarMesh> meshes;
  std::size_t quads = 0;
  horizon.update(viewer, {});
  while (horizon.waiting() > 0) {
    Buffer job;
    encode_orders(horizon.next_orders(), job);
    const std::vector<TileOrder> orders = decode_orders(job).value();
    for (const TileOrder& order : orders) {
      FarTile tile = make_tile(order, generator, all_blocks());
      meshes.push_back(mesh_tile(tile));
      meshes.back().shrink_to_fit();
      quads += meshes.back().size() / 4;
      horizon.finish(order.id, std::move(tile));
    }
    horizon.update(viewer, {});
  }
  const double seconds = (cpu_ms() - start) / 1000;
  const double bytes = heap() - heap_before;
  return {
      {"horizon_blocks", std::min<double>(horizon.radius(), covered_radius(horizon.land(), viewer.centre))},
      {"horizon_cpu_seconds", seconds},
      {"horizon_mb", bytes / megabyte},
      {"tiles", meshes.size()},
      {"quads", quads}};
}

/// At the top is high quality on the latest generator, with the worst of each figure over five seeds.
nlohmann::json measure_horizon() {
  nlohmann::json worst = make_horizon(landscape, HorizonDetail::high);
  for (std::uint32_t seed = 1; seed < 5; ++seed) {
    const nlohmann::json next = make_horizon({.seed = seed}, HorizonDetail::high);
    for (const auto& [name, value] : next.items())
      worst[name] = name == "horizon_blocks" ? std::min(worst[name], value) : std::max(worst[name], value);
  }
  worst["medium"] = make_horizon(landscape, HorizonDetail::medium);
  worst["low"] = make_horizon(landscape, HorizonDetail::low);
  worst["first_generator"] = make_horizon({.version = 1, .seed = landscape.seed}, HorizonDetail::high);
  return worst;
}

/// For a peer: 250 x 64 x 250 bytes, with x running fastest and then z.
void dump(const MeshWorkload& workload, const std::string& path) {
  std::ofstream file(path, std::ios::binary);
  BlockBox{{}, {249, 63, 249}}.for_each([&](BlockPos at) { file.put(static_cast<char>(workload.at(at))); });
}

nlohmann::json measure(const std::string& dump_to) {
  const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  const double cpu = best_of(5, cpu_ms, [] { generate_and_light(1); });
  const double alone = best_of(5, wall_ms, [] { generate_and_light(1); });
  const double together = best_of(5, wall_ms, [&] { generate_and_light(cores); });

  const auto workload = std::make_unique<MeshWorkload>();
  if (!dump_to.empty()) dump(*workload, dump_to);
  const double meshing = best_of(100, cpu_ms, [&] { workload->run(); });
  return {{"generated_voxels_per_cpu_second", 1000 * counted_voxels / cpu},
          {"threads", cores},
          {"thread_speedup", alone / together},
          {"mesh_ns_per_voxel", 1e6 * meshing / MeshWorkload::voxels()},
          {"meshed_voxels", MeshWorkload::voxels()},
          {"quads", workload->run()},
          {"resident_mb_at_distance_8", resident_mb()}};
}

}  // namespace

void add_voxel(CLI::App& app, const Print& print) {
  const auto dump_to = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("voxel", "Cybrion's generation, light, meshing and memory");
  command->add_option("--dump", *dump_to, "Write the voxels that are meshed, for another mesher")
      ->type_name("FILE");
  const CLI::Option* flight =
      command->add_flag("--flight")->description("Instead, follow the heap over a long flight");
  const CLI::Option* horizon =
      command->add_flag("--horizon")->description("Instead, make all of the far land");
  command->callback([=] { print(*horizon ? measure_horizon() : *flight ? fly() : measure(*dump_to)); });
}

}  // namespace parlor::bench
