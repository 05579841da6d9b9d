#pragma once

#include <memory>

#include "game/services.hpp"
#include "host/records.hpp"

namespace parlor {

/// Whom services are lent to.
struct Borrower {
  ProfileId maker{};
  std::string game;
  std::string home_file;
  Usage quota;  ///< Of any profile.
};

/// The services of one match. Answers that come after it is destroyed are dropped.
class LentServices final : public Services {
 public:
  using Deliver = std::function<void(Ticket, const JobResult&)>;

  LentServices(Loop& loop, Records& records, Borrower borrower, Deliver deliver)
      : loop_(loop),
        records_(records),
        borrower_(std::move(borrower)),
        deliver_(std::make_shared<Deliver>(std::move(deliver))) {}

  Ticket load(DocumentName document) override;
  Ticket save(DocumentName document, Buffer content) override;
  Ticket run(std::function<JobResult()> job) override;
  Ticket use_home(std::function<JobResult(const std::filesystem::path&)> job) override;

 private:
  /// Issues a ticket, and returns what delivers its answer.
  std::function<void(const JobResult&)> next_answer();
  [[nodiscard]] ProfileId owner_of(const DocumentName& document) const;
  Ticket ask(std::function<JobResult(Store&)> query);

  Loop& loop_;
  Records& records_;
  Borrower borrower_;
  std::shared_ptr<Deliver> deliver_;
  std::uint64_t issued_ = 0;
};

}  // namespace parlor
