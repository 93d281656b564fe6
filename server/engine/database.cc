#include "server/engine/database.h"

#include <sqlite3.h>

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "server/base/lease.h"
#include "server/base/quote.h"

namespace pegbox::engine {
namespace {

// How long to wait for another process that is writing.
constexpr int kBusyMilliseconds = 10'000;

}  // namespace

void Database::Closer::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const std::string& path, std::string name) : name_(std::move(name)) {
  sqlite3* connection = nullptr;
  // SQLite gives a meaning of its own to "", ":memory:" and "file:", but to no name under "./".
  const int result =
      sqlite3_open_v2((std::filesystem::path(".") / path).c_str(), &connection,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  Check(result);
  // SQLite would take a file of one byte for an empty one, and overwrite it.
  if (std::error_code ignored; std::filesystem::file_size(path, ignored) == 1) Check(SQLITE_NOTADB);
  if (sqlite3_db_readonly(connection, "main") == 1) throw Problem("it cannot be written");
  sqlite3_busy_timeout(connection, kBusyMilliseconds);
}

void Database::ShareBetweenProcesses() {
  // When two processes make this change at once, SQLite refuses one of them without waiting.
  constexpr int kPauseMilliseconds = 10;
  int result = SQLITE_BUSY;
  for (int waited = 0; result == SQLITE_BUSY && waited < kBusyMilliseconds;
       waited += kPauseMilliseconds) {
    if (waited > 0) sqlite3_sleep(kPauseMilliseconds);
    result =
        sqlite3_exec(connection_.get(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
  }
  Check(result);
  // A power cut may then undo the last transactions, but leaves the file sound.
  Run("PRAGMA synchronous = NORMAL");
}

std::optional<Database::Row> Database::Run(std::string_view sql,
                                           std::initializer_list<Value> values) {
  auto found = statements_.find(sql);
  if (found == statements_.end()) {
    sqlite3_stmt* prepared = nullptr;
    Check(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                             nullptr));
    found = statements_.emplace(sql, std::unique_ptr<sqlite3_stmt, Closer>(prepared)).first;
  }
  sqlite3_stmt* const statement = found->second.get();
  const Lease reset([statement] { sqlite3_reset(statement); });
  int place = 0;
  for (const Value& value : values) {
    const auto* const blob = std::get_if<std::string_view>(&value);
    Check(blob != nullptr
              ? sqlite3_bind_blob64(statement, ++place, blob->data(), blob->size(), SQLITE_STATIC)
              : sqlite3_bind_int64(statement, ++place, std::get<int64_t>(value)));
  }
  if (Check(sqlite3_step(statement)) != SQLITE_ROW) return std::nullopt;
  Row row = {};
  if (sqlite3_column_type(statement, 0) == SQLITE_BLOB) {
    const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement, 0));
    row.bytes.assign(bytes, bytes + sqlite3_column_bytes(statement, 0));
  }
  for (int column = 0;
       column < std::min<int>(sqlite3_column_count(statement), std::ssize(row.numbers)); ++column) {
    row.numbers[column] = sqlite3_column_int64(statement, column);
  }
  return row;
}

void Database::InTransaction(const std::function<void()>& work) {
  Run("BEGIN IMMEDIATE");
  try {
    work();
    Run("COMMIT");
  } catch (...) {
    // This fails harmlessly after an error that has rolled back by itself.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

size_t Database::UsedBytes() {
  return Run("SELECT (page_count - freelist_count) * page_size "
             "FROM pragma_page_count, pragma_freelist_count, pragma_page_size")
      .value()
      .numbers[0];
}

Error Database::Problem(std::string_view text, ErrorCode code) const {
  return {code, fmt::format("{}: {}", name_, text)};
}

Error Database::Damaged(std::string_view sign) const {
  return Problem(fmt::format("it is damaged ({}); delete it, or name another file", sign));
}

int Database::Check(int result) const {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return result;
  // A message may quote the file's own bytes.
  const std::string message = Printable(sqlite3_errmsg(connection_.get()));
  if (result == SQLITE_FULL) throw Problem("the disk is full", ErrorCode::kResourceExhausted);
  if (result == SQLITE_NOTADB) throw Problem("it is not an SQLite file, or its start is damaged");
  if (result == SQLITE_CORRUPT || result == SQLITE_ERROR) throw Damaged(message);
  const int cause = result == SQLITE_IOERR || result == SQLITE_CANTOPEN
                        ? sqlite3_system_errno(connection_.get())
                        : 0;
  throw Problem(cause == 0
                    ? message
                    : fmt::format("{} ({})", message, std::generic_category().message(cause)));
}

}  // namespace pegbox::engine
