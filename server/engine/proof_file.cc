#include "server/engine/proof_file.h"

#include <zlib.h>

#include <algorithm>

#include "server/base/quote.h"

namespace pegbox::engine {
namespace {

constexpr int64_t kApplicationId = 0x50424f58;  // "PBOX"
constexpr int64_t kProofFormatVersion = 1;

constexpr Duration kLongestUnwritten = std::chrono::seconds(5);
constexpr size_t kMostUnwritten = 4096;

// SQLite does not check its pages, so a changed bit in a row would pass for another bound.
int64_t ChecksumOf(const std::string& key, int64_t lower, int64_t upper) {
  const std::string bytes = fmt::format("{} {} {}", key, lower, upper);
  return static_cast<int64_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace

ProofFile::ProofFile(const std::string& path, size_t max_bytes) try
    : max_bytes_(max_bytes), database_(path, "the proof file " + QuotePath(path)) {
  const bool has_table = CheckFormat();
  database_.ShareBetweenProcesses();
  if (has_table) return;
  database_.InTransaction([&] {
    if (CheckFormat()) return;  // Another process was first.
    database_.Run(fmt::format("PRAGMA application_id = {}", kApplicationId));
    database_.Run(fmt::format("PRAGMA user_version = {}", kProofFormatVersion));
    database_.Run(
        "CREATE TABLE proofs (position BLOB PRIMARY KEY, lowest_margin INTEGER, "
        "highest_margin INTEGER, nodes INTEGER, checksum INTEGER) WITHOUT ROWID");
  });
} catch (const Error& error) {
  throw Error(error.code() == ErrorCode::kUnavailable ? ErrorCode::kInvalidArgument : error.code(),
              error.what());
}

ProofFile::~ProofFile() {
  try {
    Write();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a call has been told already.
  }
}

bool ProofFile::CheckFormat() {
  const Database::Row header =
      database_
          .Run(
              "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
              "FROM pragma_application_id, pragma_user_version")
          .value();
  const int64_t id = header.numbers[0];
  const int64_t version = header.numbers[1];
  if (id == 0 && version == 0 && header.numbers[2] == 0) return false;
  if (id != kApplicationId) throw database_.Problem("it is another program's database");
  if (version != kProofFormatVersion) {
    throw database_.Problem(
        fmt::format("it has format version {}, and this program reads {}; upgrade pegbox", version,
                    kProofFormatVersion));
  }
  return true;
}

std::optional<ProofFile::Proof> ProofFile::Read(const std::string& key) {
  const std::optional<Database::Row> row = database_.Run(
      "SELECT lowest_margin, highest_margin, nodes, checksum FROM proofs WHERE position = ?",
      {key});
  if (!row) return std::nullopt;
  const auto [lower, upper, nodes, checksum] = row->numbers;
  if (checksum != ChecksumOf(key, lower, upper))
    throw database_.Damaged("a proof fails its checksum");
  return Proof{{static_cast<int>(lower), static_cast<int>(upper)}, static_cast<uint64_t>(nodes)};
}

ProofFile::Proof ProofFile::Merged(const std::optional<Proof>& one, const Proof& other) const {
  if (!one) return other;
  const Proof both = {one->bounds.With(other.bounds), std::max(one->nodes, other.nodes)};
  if (!both.bounds.IsValid()) throw database_.Damaged("two proofs contradict each other");
  return both;
}

std::optional<ProofFile::Proof> ProofFile::Find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto newer = unwritten_.find(key);
  return newer == unwritten_.end() ? Read(key) : Merged(Read(key), newer->second);
}

void ProofFile::Keep(const std::string& key, const Proof& proof) {
  const std::lock_guard lock(mutex_);
  // While writing fails this throws each time, on whichever thread, and nothing more piles up.
  if (unwritten_.size() >= kMostUnwritten || Clock::now() - written_at_ >= kLongestUnwritten)
    Write();
  Proof& held = unwritten_.try_emplace(key, proof).first->second;
  held = Merged(held, proof);
}

void ProofFile::Flush() {
  const std::lock_guard lock(mutex_);
  Write();
}

void ProofFile::Write() {
  if (!unwritten_.empty()) {
    database_.InTransaction([&] {
      MakeRoom();
      for (const auto& [key, proof] : unwritten_) {
        const auto [bounds, nodes] = Merged(Read(key), proof);
        database_.Run("REPLACE INTO proofs VALUES (?, ?, ?, ?, ?)",
                      {key, bounds.lower, bounds.upper, static_cast<int64_t>(nodes),
                       ChecksumOf(key, bounds.lower, bounds.upper)});
      }
    });
  }
  unwritten_.clear();
  written_at_ = Clock::now();
}

// Sweeps round the keys, and drops the cheaper half of each stretch. A sixteenth of the bound stays
// free for the proofs that are about to be written, and for SQLite's log.
void ProofFile::MakeRoom() {
  constexpr int64_t kStretch = 512;
  while (database_.UsedBytes() > max_bytes_ / 16 * 15) {
    if (sweep_.empty()) sweep_ = unwritten_.begin()->first;
    const std::optional<Database::Row> next = database_.Run(
        "SELECT position FROM proofs WHERE position >= ? ORDER BY position LIMIT 1 OFFSET ?",
        {sweep_, kStretch});
    database_.Run(
        "DELETE FROM proofs WHERE position IN (SELECT position FROM "
        "(SELECT position, nodes FROM proofs WHERE position >= ?1 ORDER BY position LIMIT ?2) "
        "ORDER BY nodes LIMIT ?2 / 2)",
        {sweep_, next ? kStretch : 0});
    // Every key starts with a letter, so a space comes before them all.
    if (!next && sweep_ == " ") return;
    sweep_ = next ? next->bytes : " ";
  }
}

}  // namespace pegbox::engine
