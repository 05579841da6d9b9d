// A host with a toy game, on a manually advanced loop.

#pragma once

#include <gtest/gtest.h>

#include <list>

#include "host/page.hpp"
#include "host/toy_game.hpp"
#include "scratch_folder.hpp"

namespace parlor {

class Hosting : public testing::Test {
 protected:
  explicit Hosting(const Limits& given = {}, IceServers servers = {})
      : allowed(given), ice_servers(std::move(servers)) {}

  static Games toy_games(ToyLog& log) {
    Games all;
    all.push_back(std::make_unique<ToyGame>(log));
    return all;
  }

  /// A profile's token is its name here.
  ProfileId profile(const std::string& name) {
    const auto known = store->profiles().find(hash_secret(name));
    if (known) return known->id;
    const ProfileId added = store->profiles().add(name).id;
    store->profiles().add_credential(added, hash_secret(name));
    return added;
  }

  std::expected<std::string, NoRoom> try_to_open(const std::string& maker, bool start_at_once = false) {
    auto code = host.open_room({{unowned(*games[0]), Options::parse(games[0]->options(), {}).value()},
                                profile(maker),
                                start_at_once});
    loop.run_for();
    return code;
  }
  std::string open_room(bool start_at_once) { return try_to_open("ann", start_at_once).value(); }

  Page& enter(const std::string& code, const std::string& name, const char* password = "",
              bool draws = false) {
    profile(name);
    Page& page = pages.emplace_back(host, loop, code);
    page.ask(shell::CreateHelloDirect, "this build", name.c_str(), password, false, draws);
    return page;
  }

  ScratchFolder folder;
  std::unique_ptr<Store> store = Store::open(folder.path).value();
  ToyLog toy;
  Games games = toy_games(toy);
  Limits allowed;
  IceServers ice_servers;
  ManualLoop loop;
  /// Two room threads of each kind, all on the one loop.
  Host host{{loop, {&loop, &loop}, {&loop, &loop}}, *store, games, allowed, "this build", ice_servers};
  // Ending a session sends messages to the other pages, so all are ended before any is destroyed.
  std::list<Page> pages;

  void TearDown() override {
    for (Page& page : pages) page.session->end();
  }
};

}  // namespace parlor
