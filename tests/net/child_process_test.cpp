#include "net/child_process.hpp"

#include <gmock/gmock.h>

#include <boost/algorithm/string/trim.hpp>
#include <boost/asio/executor_work_guard.hpp>

#include "net/loop_pool.hpp"

namespace parlor {
namespace {

std::vector<std::string> output_of(const CommandLine& command) {
  WorkerPools pools;
  AsioLoop loop(pools);
  auto waiting = boost::asio::make_work_guard(loop.context());
  std::vector<std::string> lines;
  const ChildProcess process(
      loop, command,
      {[&](const std::string& line) { lines.push_back(boost::trim_copy(line)); }, [&] { waiting.reset(); }});
  loop.context().run();
  return lines;
}

TEST(ChildProcess, GivesTheLinesOfBothStreamsAndThenItsExit) {
  EXPECT_THAT(output_of(shell_command("echo one two&& echo three 1>&2")),
              testing::ElementsAre("one two", "three"));
}

TEST(ChildProcess, EndsWhenItsProgramCannotBeFound) {
  EXPECT_FALSE(find_program("no-such-tunnel"));
  EXPECT_LE(output_of({"/no/such/tunnel"}).size(), 1U);
}

}  // namespace
}  // namespace parlor
