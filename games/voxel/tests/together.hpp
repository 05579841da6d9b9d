// A host and pages, joined without sockets.

#pragma once

#include <fstream>
#include <list>

#include "engine/local_services.hpp"
#include "scratch_folder.hpp"
#include "voxel/client/session.hpp"
#include "voxel/io/world_file.hpp"
#include "voxel/match.hpp"
#include "voxel/tests/staging.hpp"
#include "voxel_generated.h"

namespace parlor::voxel {

/// A world file on a disk that can be full.
class Disk final : public WorldFileAccess {
 public:
  [[nodiscard]] std::filesystem::path path() const override { return file; }
  [[nodiscard]] std::string host_id() const override { return host; }
  void read_document(std::string id, std::string /*kind*/,
                     std::function<void(Expected<Buffer>)> done) override {
    run_job<Buffer>(local, [content = documents.at(id)] { return content; }, done);
  }
  void submit(Job job) override {
    if (full) job.work = []() -> Job::Completion { throw std::runtime_error("the disk is full"); };
    local.submit({[work = job.work] { return attempt(work); }, job.on_error});
  }

  std::filesystem::path file;
  std::string host = "here";
  std::map<std::string, Buffer> documents;
  LocalServices local;
  bool full = false;
};

struct Page {
  Seat seat{};
  std::unique_ptr<Session> session;
  bool sends = true;
  bool reads = true;
  std::size_t chunks_received = 0;
  std::size_t bytes_received = 0;
  std::vector<Buffer> reports;

  Session* operator->() const { return session.get(); }
  [[nodiscard]] BlockId at(BlockPos block) const { return session->chunk_cache().at(block); }
  /// The latest such part of a report, or null.
  template <class Part>
  [[nodiscard]] const Part* told(const Part* (fb::Report::*part)() const) const {
    for (std::size_t left = reports.size(); left > 0; --left) {
      if (const Part* found = (flatbuffers::GetRoot<fb::Report>(reports[left - 1].data())->*part)())
        return found;
    }
    return nullptr;
  }
  [[nodiscard]] RecordId id() const { return session->self().id; }
  void dig(BlockPos block) const { session->send_edit(BlockAction{BlockAction::Verb::remove, block}); }
  void put(BlockPos block, BlockId item) const {
    const BlockAction touch{BlockAction::Verb::place, block - BlockPos{0, 1, 0}, Side::up, false, {}, item};
    session->send_edit(touch, plan(touch, all_blocks(), [this](BlockPos place) { return at(place); }));
  }
  void fill(BlockPos from, BlockPos to, BlockId block) const {
    session->send_edit(BoxEdit{BoxEdit::Verb::fill, from, to, block});
  }
};

class Together : public testing::Test {
 protected:
  Together() {
    std::filesystem::create_directories(folder.path);
    disk.file = folder.path / "a.world";
    std::ofstream(disk.file, std::ios::binary)
        << text_of(WorldFile(new_world("A", {.land = Land::flat})).bytes());
    restart();
  }

  /// As in a crash: the match is told nothing. Undelivered results go too, since one may hold the file open.
  void destroy_match() {
    pages.clear();
    match.reset();
    disk.local = {};
  }

  void restart() {
    destroy_match();
    const auto open = [this] {
      auto file = std::make_shared<WorldFile>(WorldFile::open(disk.file));
      file->set_clock([this] { return unix_time; });
      return file;
    };
    const MatchSetup setup{.maker = owner_person, .world_file = &disk};
    match = std::make_unique<VoxelMatch>(rules, all_blocks(), setup, disk.local, open);
  }

  /// What the host says to a request.
  Refusal ask(const Page& page, const Request& request) {
    std::visit(
        [&](const auto& one) {
          if constexpr (std::is_constructible_v<Edit, decltype(one)>) {
            page->send_edit(one);
          } else {
            page->send_from_here(one);
          }
        },
        request);
    run(4);
    return page->take_frame_events().refusal;
  }
  [[nodiscard]] const Community& community() const { return match->world().info().community; }

  /// Person 1 owns the world.
  Page& enter(int person) { return enter({.name = "P", .person = PersonId{person}}); }

  Page& enter(const Entrant& entrant) {
    Page& page = pages.emplace_back(match->join(entrant).value());
    match->connect(page.seat);
    run(4);
    return page;
  }

  void run(int steps) {
    for (; steps > 0; --steps) {
      match->step();
      disk.local.deliver();
      for (Page& page : pages) serve(page);
    }
  }

  void serve(Page& page) {
    Buffer message;
    if (page.session) page->advance({}, 0.05);
    for (; page.session && page.sends && page->write_message(message); message.clear())
      ASSERT_TRUE(match->input(page.seat, message));
    disk.local.deliver();
    for (; page.reads && match->write_view(page.seat, message); message.clear()) {
      page.bytes_received += message.size();
      Update update = decode_update(message).value();
      if (const auto* chunk_update = std::get_if<ChunkUpdate>(&update))
        page.chunks_received += chunk_update->chunks.size();
      if (auto* match_info = std::get_if<MatchInfo>(&update)) {
        page.session = std::make_unique<Session>(std::move(*match_info));
      } else {
        page->receive(std::move(update));
        if (Buffer report = page->take_report(); !report.empty()) page.reports.push_back(std::move(report));
      }
    }
  }

  ScratchFolder folder;
  Disk disk;
  Rules rules = default_rules();
  PersonId owner_person{1};
  std::int64_t unix_time = 1'800'000'000;
  std::unique_ptr<VoxelMatch> match;
  std::list<Page> pages;
  BlockId glass = named("glass");
  BlockId sand = named("sand");
};

}  // namespace parlor::voxel
