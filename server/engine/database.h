// A connection to an SQLite file, whose failures are Errors.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "server/base/error.h"

struct sqlite3;
struct sqlite3_stmt;

namespace pegbox::engine {

// For one thread at a time. A full disk is an Error of kResourceExhausted, and any other failure
// one of kUnavailable.
class Database {
 public:
  // A number or a blob.
  using Value = std::variant<int64_t, std::string_view>;

  // A row's first columns as numbers, and its first column as bytes if it is a blob.
  struct Row {
    std::array<int64_t, 4> numbers;
    std::string bytes;
  };

  // Makes the file if it is missing. Each Error starts with `name`.
  Database(const std::string& path, std::string name);

  // Turns on the write-ahead log, with which readers never wait for a writer.
  void ShareBetweenProcesses();
  // Runs one statement, and returns its first row if it has any.
  std::optional<Row> Run(std::string_view sql, std::initializer_list<Value> values = {});
  // Runs `work` as the only writer. If it throws, nothing is changed.
  void InTransaction(const std::function<void()>& work);
  // The size of the file, less its free pages.
  size_t UsedBytes();

  Error Problem(std::string_view text, ErrorCode code = ErrorCode::kUnavailable) const;
  Error Damaged(std::string_view sign) const;

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  // Throws unless this result of SQLite's is a success, and otherwise returns it.
  int Check(int result) const;

  const std::string name_;
  std::unique_ptr<sqlite3, Closer> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>, std::less<>> statements_;
};

}  // namespace pegbox::engine
