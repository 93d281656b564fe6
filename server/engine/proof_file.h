// A proof store in an SQLite file, which several processes may share. docs/formats.md has its
// format.
#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "server/base/units.h"
#include "server/engine/database.h"
#include "server/games/boxes/search/proof_store.h"

namespace pegbox::engine {

// Proofs wait in memory, and are written together every few seconds. Once the file nears its bound,
// those that were cheapest to prove make room. Each Error names the file.
class ProofFile final : public boxes::ProofStore {
 public:
  static constexpr size_t kMaxBytes = kGiB;

  // Makes the file if it is missing or empty. Throws an Error of kInvalidArgument for any other
  // file that is not a sound proof file of this version, and leaves it as it is.
  explicit ProofFile(const std::string& path, size_t max_bytes = kMaxBytes);
  ~ProofFile() override;

  std::optional<Proof> Find(const std::string& key) override;
  void Keep(const std::string& key, const Proof& proof) override;
  void Flush() override;

 private:
  // These need the mutex.
  // Whether the file has its table. Throws if it is not a proof file that this program reads.
  bool CheckFormat();
  std::optional<Proof> Read(const std::string& key);
  Proof Merged(const std::optional<Proof>& one, const Proof& other) const;
  void Write();
  void MakeRoom();

  const size_t max_bytes_;
  std::mutex mutex_;
  Database database_;
  std::map<std::string, Proof> unwritten_;
  Clock::time_point written_at_ = Clock::now();
  // The key at which MakeRoom() goes on.
  std::string sweep_;
};

}  // namespace pegbox::engine
