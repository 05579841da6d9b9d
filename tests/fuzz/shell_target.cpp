// What a room's leader can send on the shell's channel.

#include "fuzz/targets.hpp"
#include "host/hosting.hpp"

namespace parlor::fuzz {

namespace {

class Shell final : Hosting {
 public:
  bool feed(Bytes input) {
    const std::string code = open_room(false);
    Page& leader = enter(code, "ann");
    enter(code, "bob").ask(shell::CreateSetVoice, true);
    leader.ask(shell::CreateSetVoice, true);
    for (Buffer& message : split_messages(input)) {
      message.push_back(shell_channel);
      leader.session->receive(message);
      loop.run_for(100ms);
    }
    const bool accepted = leader.closed != Dismissal::malformed;
    host.close_rooms([](const Listing& /*room*/) { return true; }, Dismissal::closed);
    loop.run_for();
    TearDown();
    pages.clear();
    toy = {};
    return accepted;
  }

 private:
  void TestBody() override {}
};

std::vector<Buffer> shell_seeds() {
  std::vector<Buffer> seeds;
  const auto add = [&](auto create, auto... arguments) {
    const Buffer message = Page::message(create, arguments...);
    append_message(seeds.emplace_back(), Bytes(message).first(message.size() - 1));
  };
  add(shell::CreateRenameDirect, "Zoë", std::uint8_t{0});
  add(shell::CreateSayDirect, "Hello", true);
  add(shell::CreateSettingDirect, "seats", "2");
  add(shell::CreateSetPasswordDirect, "secret");
  add(shell::CreatePickTeam, 1);
  add(shell::CreateRemove, 2U);
  add(shell::CreateSetVoice, false);
  add(shell::CreateSignalDirect, 1U, shell::SignalKind::Offer, "v=0", false);
  add(shell::CreateStart);
  add(shell::CreateStartCountdown);
  add(shell::CreateCallVote);
  add(shell::CreateVoteDirect, "toy");
  add(shell::CreateChooseGameDirect, "toy");
  add(shell::CreateSetFormat, shell::Format::Knockout);
  add(shell::CreateHandOver, 2U);
  add(shell::CreateWatch, std::uint8_t{1});
  add(shell::CreateEndRound);
  return seeds;
}

}  // namespace

Target shell_target() {
  const auto feed = [](Bytes input) {
    static Shell shell;
    return shell.feed(input);
  };
  return {"shell", feed, shell_seeds};
}

}  // namespace parlor::fuzz
