#include "core/random.hpp"
#include "host/hosting.hpp"

namespace parlor {
namespace {

class ClientSessions : public Hosting {
 protected:
  void TearDown() override {
    const std::size_t views = bystander.views.size();
    loop.run_for(1s);
    EXPECT_FALSE(bystander.closed);
    EXPECT_GT(bystander.views.size(), views) << "everybody else plays on";
    Hosting::TearDown();
  }

  Page& stranger() { return pages.emplace_back(host, loop, code); }

  std::string code = open_room(/*start_at_once=*/true);
  Page& bystander = enter(code, "ann");
};

TEST_F(ClientSessions, AMalformedMessageClosesItsSender) {
  for (const Buffer& message : {Buffer{}, Buffer{0}, Buffer{1, 2, 3, 4, 5, 6, 7, 8, 0}, Buffer{255, 1}}) {
    Page& page = enter(code, "bob");
    page.session->receive(message);
    EXPECT_EQ(page.closed, Dismissal::malformed);
  }
}

TEST_F(ClientSessions, NoiseOnTheShellsChannelHarmsNobodyElse) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Buffer noise(random.below(64));
    for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(4 * random.below(4));
    noise.push_back(shell_channel);
    Page& page = enter(code, "bob");
    page.session->receive(noise);
    EXPECT_EQ(page.closed, Dismissal::malformed);
  }
}

TEST_F(ClientSessions, AnOversizedMessageClosesItsSender) {
  Page& page = enter(code, "bob");
  page.input(Buffer(allowed.message_bytes - 1));
  EXPECT_FALSE(page.closed);
  page.input(Buffer(allowed.message_bytes));
  EXPECT_EQ(page.closed, Dismissal::oversized);
}

TEST_F(ClientSessions, AFloodClosesItsSenderButABurstAfterAStallDoesNot) {
  Page& page = enter(code, "bob");
  for (int message = 0; message < 250; ++message) page.input({1});
  EXPECT_FALSE(page.closed);
  for (int message = 0; message < 100; ++message) page.input({1});
  EXPECT_EQ(page.closed, Dismissal::flooding);
}

TEST_F(ClientSessions, AFloodOfRequestsClosesItsSenderSooner) {
  Page& page = enter(code, "bob");
  for (int request = 0; request < 41; ++request) page.ask(shell::CreateRenameDirect, "Bob", std::uint8_t{0});
  EXPECT_EQ(page.closed, Dismissal::flooding);
}

TEST_F(ClientSessions, NothingIsAcceptedBeforeHelloNorASecondHello) {
  Page& hasty = stranger();
  hasty.session->receive(Buffer{7, 1});
  EXPECT_EQ(hasty.closed, Dismissal::malformed);
  Page& bossy = stranger();
  bossy.ask(shell::CreateStart);
  EXPECT_EQ(bossy.closed, Dismissal::malformed);
  Page& two_faced = enter(code, "bob");
  two_faced.ask(shell::CreateHelloDirect, "this build", "ann", "", false, false);
  EXPECT_EQ(two_faced.closed, Dismissal::malformed);
}

TEST_F(ClientSessions, AnOldPageAnUnknownTokenAndAWrongLinkAreEachToldSo) {
  Page& old = stranger();
  old.ask(shell::CreateHelloDirect, "last build", "ann", "", false, false);
  EXPECT_EQ(old.closed, Dismissal::outdated);
  Page& unknown = stranger();
  unknown.ask(shell::CreateHelloDirect, "this build", "nobody", "", false, false);
  EXPECT_EQ(unknown.closed, Dismissal::unknown_profile);
  EXPECT_EQ(enter("elsewhere", "bob").closed, Dismissal::no_room);
}

TEST_F(ClientSessions, ASocketThatNeverSaysHelloOrStopsAnsweringIsClosed) {
  const Page& mute = stranger();
  Page& gone = enter(code, "bob");
  gone.answers_after.reset();
  loop.run_for(limits::silence + 2s);
  EXPECT_EQ(mute.closed, Dismissal::silent);
  EXPECT_EQ(gone.closed, Dismissal::silent);
}

}  // namespace
}  // namespace parlor
