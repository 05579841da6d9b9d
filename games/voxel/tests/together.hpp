// A host and pages, joined without sockets.

#pragma once

#include <fstream>
#include <list>

#include "engine/local_services.hpp"
#include "scratch_folder.hpp"
#include "voxel/client/session.hpp"
#include "voxel/match.hpp"
#include "voxel/tests/staging.hpp"

namespace parlor::voxel {

/// Its disk can be full.
class Disk final : public Services {
 public:
  void save(SavedGame game) override { local.save(std::move(game)); }
  void finish(std::vector<Score> scores) override { local.finish(std::move(scores)); }
  Ticket run(std::function<JobResult()> job) override { return local.run(job); }
  Ticket use_home(std::function<JobResult(const std::filesystem::path&)> job) override {
    return full ? local.run([] { return make_error("the disk is full"); }) : local.use_home(job);
  }

  LocalServices local;
  bool full = false;
};

struct Page {
  Seat seat{};
  std::unique_ptr<Session> session;
  bool sends = true;
  bool reads = true;
  std::size_t chunks_received = 0;

  Session* operator->() const { return session.get(); }
  [[nodiscard]] BlockId at(BlockPos block) const { return session->chunk_cache().at(block); }
  void put(BlockPos block, BlockId item) const {
    const Touch touch{Touch::Verb::place, block - BlockPos{0, 1, 0}, Side::up, false, {}, item};
    session->ask(touch, plan(touch, all_blocks(), [this](BlockPos place) { return at(place); }));
  }
  void fill(BlockPos from, BlockPos to, BlockId block) const {
    session->ask(BoxEdit{BoxEdit::Verb::fill, from, to, block});
  }
};

class Together : public testing::Test {
 protected:
  Together() {
    std::filesystem::create_directories(folder.path);
    disk.local.home = folder.path / "a.world";
    std::ofstream(disk.local.home, std::ios::binary)
        << text_of(WorldFile(new_world("A", {.land = Land::flat})).bytes());
    restart();
  }

  /// As after a kill: the old match is told nothing.
  void restart() {
    pages.clear();
    match = std::make_unique<VoxelMatch>(default_rules(), MatchSetup{.maker = PersonId{1}}, disk);
  }

  /// Person 1 owns the world.
  Page& enter(int person) {
    Page& page = pages.emplace_back(match->join({.name = "P", .person = PersonId{person}}).value());
    match->connect(page.seat);
    run(4);
    return page;
  }

  void run(int steps) {
    for (; steps > 0; --steps) {
      match->step();
      disk.local.deliver(*match);
      for (Page& page : pages) serve(page);
    }
  }

  void serve(Page& page) {
    Buffer message;
    if (page.session) page->advance({}, 0.05);
    for (; page.session && page.sends && page->write_request(message); message.clear())
      ASSERT_TRUE(match->input(page.seat, message));
    disk.local.deliver(*match);
    for (; page.reads && match->write_view(page.seat, message); message.clear()) {
      Update update = decode_update(message).value();
      if (const auto* chunk_update = std::get_if<ChunkUpdate>(&update))
        page.chunks_received += chunk_update->chunks.size();
      if (auto* match_info = std::get_if<MatchInfo>(&update)) {
        page.session = std::make_unique<Session>(std::move(*match_info));
      } else {
        page->receive(std::move(update));
      }
    }
  }

  ScratchFolder folder;
  Disk disk;
  std::unique_ptr<VoxelMatch> match;
  std::list<Page> pages;
  BlockId glass = named("glass");
  BlockId sand = named("sand");
};

}  // namespace parlor::voxel
