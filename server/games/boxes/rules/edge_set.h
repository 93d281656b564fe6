// Edges, and sets of them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>

namespace pegbox::boxes {

// An edge's number: horizontals in reading order, then verticals, from 0.
enum class Edge : uint8_t {};

constexpr int Index(Edge edge) { return static_cast<int>(edge); }

// A set of the edges of one grid. It iterates in increasing order.
class EdgeSet {
  using Words = std::array<uint64_t, 4>;

 public:
  class Iterator {
   public:
    explicit Iterator(const Words& words) : left_(words) { SkipEmptyWords(); }
    Edge operator*() const {
      return static_cast<Edge>(word_ * 64 + std::countr_zero(left_[word_]));
    }
    void operator++() {
      left_[word_] &= left_[word_] - 1;
      SkipEmptyWords();
    }
    bool operator!=(std::nullptr_t) const { return word_ < left_.size(); }

   private:
    void SkipEmptyWords() {
      while (word_ < left_.size() && left_[word_] == 0) ++word_;
    }
    Words left_;
    size_t word_ = 0;
  };

  EdgeSet() = default;

  // Bit 0 is edge 0.
  static EdgeSet FromMask(uint64_t mask) { return EdgeSet({mask, 0, 0, 0}); }

  // The edges numbered below `count`.
  static EdgeSet FirstEdges(int count) {
    EdgeSet set;
    for (int word = 0; word < count / 64; ++word) set.words_[word] = ~uint64_t{0};
    set.words_[count / 64] = (uint64_t{1} << count % 64) - 1;
    return set;
  }

  // Edges 0 to 63.
  uint64_t mask() const { return words_[0]; }

  // A bit for each of `count` edges. The lowest bit of the first byte is edge 0.
  std::string Bytes(int count) const {
    std::string bytes((count + 7) / 8, '\0');
    for (size_t i = 0; i < bytes.size(); ++i)
      bytes[i] = static_cast<char>(words_[i / 8] >> i % 8 * 8);
    return bytes;
  }

  bool Contains(Edge edge) const { return (words_[Index(edge) / 64] & Bit(edge)) != 0; }
  void Add(Edge edge) { words_[Index(edge) / 64] |= Bit(edge); }

  void Remove(Edge edge) { words_[Index(edge) / 64] &= ~Bit(edge); }
  EdgeSet Without(const EdgeSet& other) const {
    EdgeSet set = *this;
    for (size_t word = 0; word < words_.size(); ++word) set.words_[word] &= ~other.words_[word];
    return set;
  }

  int size() const {
    int count = 0;
    for (const uint64_t word : words_) count += word == 0 ? 0 : std::popcount(word);
    return count;
  }
  // How many of the set's edges have a lower number than this one.
  int CountBelow(Edge edge) const { return size() - Without(FirstEdges(Index(edge))).size(); }
  bool empty() const { return words_ == Words{}; }

  Iterator begin() const { return Iterator(words_); }
  static std::nullptr_t end() { return nullptr; }

  bool operator==(const EdgeSet&) const = default;
  // By edges 0 to 63 as a number, then by edges 64 to 127, and so on.
  bool operator<(const EdgeSet& other) const {
    return std::ranges::lexicographical_compare(words_, other.words_);
  }

 private:
  explicit EdgeSet(const Words& words) : words_(words) {}
  static uint64_t Bit(Edge edge) { return uint64_t{1} << Index(edge) % 64; }

  Words words_{};
};

}  // namespace pegbox::boxes
