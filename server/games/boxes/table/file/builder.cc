#include "server/games/boxes/table/file/builder.h"

#include <algorithm>
#include <array>
#include <new>
#include <optional>
#include <span>
#include <vector>

#include "server/base/memory/pages.h"
#include "server/games/boxes/table/endgame.h"
#include "server/games/boxes/table/file/layout.h"
#include "server/games/boxes/table/file/partial_file.h"
#include "server/games/boxes/table/folded_kernel.h"

namespace pegbox::boxes {
namespace {

using Stage = BuildProgress::Stage;

// The work between two reports of progress.
constexpr size_t kRowsPerBatch = size_t{1} << 17;
constexpr size_t kBlocksPerBatch = 512;

// The work between two saves takes at least this many times as long as the earlier save did.
constexpr int kWorkPerSave = 3;

struct Compression {
  int zstd_level;
  // The time to write a value, in units of the time to solve one.
  double cost;
};

// A book is small and is copied often, so it is worth compressing slowly.
Compression CompressionFor(const FileHeader& header, const FileLayout& layout) {
  const bool is_book = header.extent.MaxDrawnEdges() < header.grid.edge_count() &&
                       layout.value_count() <= uint64_t{1} << 26;
  return is_book ? Compression{19, 300} : Compression{3, 5};
}

// The bytes of the largest even level and of the largest odd one. Levels take turns in that room.
std::array<size_t, 2> RoomForLevels(const Folding& folding) {
  std::array<size_t, 2> bytes{};
  for (int level = 0; level <= LastLevel(folding); ++level) {
    bytes[level % 2] = std::max(bytes[level % 2], RowsInLevel(folding, level) * kRowBytes);
  }
  return bytes;
}

class Builder {
 public:
  Builder(const FileHeader& header, const std::string& path, const BuildOptions& options,
          Worker& worker)
      : header_(header),
        options_(options),
        worker_(worker),
        layout_(header.grid, header.extent),
        compression_(CompressionFor(header, layout_)),
        file_(path, header, layout_) {}

  void Build() {
    if (layout_.folding() != nullptr) {
      BuildFolded(*layout_.folding());
    } else {
      BuildUnfolded();
    }
    file_.Finish();
  }

 private:
  void BuildFolded(const Folding& folding) {
    const RowIndex index(folding);
    const FoldedRules rules(folding, index, header_.rules);
    const std::array<size_t, 2> bytes = RoomForLevels(folding);
    const std::array<Pages, 2> room = {Pages(bytes[0]), Pages(bytes[1])};
    const auto margins_of = [&](int level) {
      return std::span(room[level % 2].As<int8_t>(), RowsInLevel(folding, level) * kRowBytes);
    };

    const std::optional<int> saved = file_.Resume(margins_of);
    if (saved) Report(Stage::kResumed, *saved, 1, 1);
    next_save_ = Clock::now() + options_.save_every;
    for (int level = saved.value_or(layout_.level_count()) - 1; level >= 0; --level) {
      int8_t* const margins = margins_of(level).data();
      const size_t rows = RowsInLevel(folding, level);
      for (size_t begin = 0; begin < rows; begin += kRowsPerBatch) {
        Report(Stage::kSolving, level, Fraction(begin, rows), 0);
        SolveFoldedRows(rules, level, begin, std::min(rows, begin + kRowsPerBatch),
                        margins_of(level + 1).data(), margins, worker_);
      }
      WriteLevel(level, [&](uint64_t block, std::span<int8_t> values) {
        layout_.Gather(block, index, margins, values);
      });
      if (level > 0 && Clock::now() >= next_save_) Save(level, margins_of(level));
    }
  }

  void Save(int level, std::span<const int8_t> margins) {
    Report(Stage::kSaving, level, 1, 1);
    const Clock::time_point start = Clock::now();
    file_.Save(level, margins);
    if (options_.save_every == Duration()) return;
    // On a slow disk, saving a level takes longer than solving it.
    const Clock::time_point end = Clock::now();
    next_save_ = end + std::max(options_.save_every, kWorkPerSave * (end - start));
  }

  // The one level is the endgame of the empty grid, and is never saved.
  void BuildUnfolded() {
    file_.Resume([](int) { return std::span<int8_t>(); });
    Report(Stage::kSolving, 0, 0, 0);
    const Endgame endgame({header_.grid, header_.rules}, worker_);
    WriteLevel(0, [&](uint64_t block, std::span<int8_t> values) {
      uint64_t drawn = block * kValuesPerBlock;
      for (int8_t& value : values) {
        const bool is_held = header_.extent.Holds(drawn);
        value = ValueOfMargin(is_held ? endgame.Margin(EdgeSet::FromMask(drawn)) : 0);
        ++drawn;
      }
    });
  }

  void WriteLevel(int level, const std::function<void(uint64_t, std::span<int8_t>)>& gather) {
    const BlockCodec codec(header_);
    const uint64_t first = layout_.FirstBlock(level);
    const uint64_t end = layout_.EndBlock(level);
    for (uint64_t begin = first; begin < end; begin += kBlocksPerBatch) {
      Report(Stage::kWriting, level, 1, Fraction(begin - first, end - first));
      std::vector<std::vector<uint8_t>> blocks(std::min(kBlocksPerBatch, end - begin));
      ShareSteps(worker_, blocks.size(), [&](size_t i) {
        std::array<int8_t, kValuesPerBlock> buffer;
        const std::span values = std::span(buffer).first(layout_.ValuesIn(begin + i));
        gather(begin + i, values);
        try {
          blocks[i] = codec.Encode(begin + i, values, compression_.zstd_level);
        } catch (const std::bad_alloc&) {  // A step must not throw, so its block stays empty.
        }
      });
      if (std::ranges::any_of(blocks, &std::vector<uint8_t>::empty)) throw std::bad_alloc();
      file_.Append(blocks);
    }
  }

  static double Fraction(uint64_t part, uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  }

  // `solved` and `written` are the fractions of this level that are solved and written.
  void Report(Stage stage, int level, double solved, double written) const {
    double done = 0;
    double total = 0;
    for (int other = 0; other < layout_.level_count(); ++other) {
      const Folding* const folding = layout_.folding();
      const auto solving =
          static_cast<double>(folding != nullptr ? RowsInLevel(*folding, other) * kRowBytes : 0);
      const double writing =
          compression_.cost * kValuesPerBlock *
          static_cast<double>(layout_.EndBlock(other) - layout_.FirstBlock(other));
      total += solving + writing;
      if (other > level) done += solving + writing;
      if (other == level) done += solved * solving + written * writing;
    }
    options_.report({stage, level, layout_.level_count(), done / total});
  }

  const FileHeader& header_;
  const BuildOptions& options_;
  Worker& worker_;
  const FileLayout layout_;
  const Compression compression_;
  PartialTableFile file_;
  Clock::time_point next_save_;
};

}  // namespace

BuildNeeds NeedsOfBuild(const FileHeader& header) {
  // For the program itself, and the blocks of a batch.
  constexpr size_t kOtherBytes = 64 * kMiB;
  constexpr uint64_t kValuesPerByte = 4;
  const FileLayout layout(header.grid, header.extent);
  const uint64_t file_bytes =
      IndexOffsetOf(layout.block_count() + 1) + layout.value_count() / kValuesPerByte;
  if (layout.folding() == nullptr) {
    return {Endgame::BytesFor(header.grid.edge_count()) + kOtherBytes, file_bytes};
  }
  // The disk too holds two levels, while one that is being saved waits to replace the last.
  const auto [even, odd] = RoomForLevels(*layout.folding());
  return {even + odd + RowIndex::BytesFor(*layout.folding()) + kOtherBytes,
          file_bytes + even + odd};
}

void BuildTableFile(const FileHeader& header, const std::string& path, const BuildOptions& options,
                    Worker& worker) {
  Builder(header, path, options, worker).Build();
}

}  // namespace pegbox::boxes
