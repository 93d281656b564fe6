// How a command declares its options. The parser behind this interface is CLI11, which is so slow
// to compile that only command_line.cc includes it.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace pegbox::client {

using Seconds = std::chrono::duration<double>;

// An option's value as the user typed it. An empty value counts as given.
using Text = std::optional<std::string>;

// The highest value of an option that counts positions, games or moves.
inline constexpr int64_t kMaxCount = 1'000'000'000;

// An option that names a file to read or to write.
struct FileOption {
  std::string name;  // As messages call it.
  const Text* path;
  // For an output, the endings of the further files that are written beside it.
  std::vector<std::string> suffixes = {};
};

// A name is such as "--size", "-o,--output" or, for an argument known by its place, "FILE". Each
// option fills in a variable, which must outlive the list. --help shows them in the order added.
class OptionList {
 public:
  virtual ~OptionList() = default;

  virtual void AddFlag(const std::string& name, bool& flag, const std::string& help) = 0;
  // Takes every argument that is left over.
  virtual void AddWords(const std::string& name, std::vector<std::string>& words,
                        const std::string& help) = 0;
  virtual void AddChoice(const std::string& name, const std::vector<std::string>& choices,
                         Text& choice, const std::string& help) = 0;
  // `type` stands for the value in --help. `set` throws an Error to refuse a value.
  virtual void AddValue(const std::string& name, const std::string& type,
                        const std::function<void(const std::string&)>& set,
                        const std::string& help) = 0;

  void AddText(const std::string& name, const std::string& type, Text& text,
               const std::string& help);
  void AddNumber(const std::string& name, std::optional<int64_t>& number, int64_t min, int64_t max,
                 const std::string& help);
  // The help gains the default, which is the value that `time` has now.
  void AddTime(const std::string& name, Seconds& time, const std::string& help);

  // Every file must be declared with one of these two, so that no output can replace an input.
  // An input of "-" is standard input.
  void AddInputFile(const std::string& name, const std::string& type, Text& path,
                    const std::string& help);
  void AddOutputFile(const std::string& name, Text& path, const std::string& help,
                     const std::vector<std::string>& suffixes = {});

  // These name options that have been added.
  virtual void Require(const std::string& name) = 0;
  virtual void Needs(const std::string& name, const std::string& needed) = 0;
  virtual void Excludes(const std::string& name, const std::string& excluded) = 0;

  // Once the options have their values, these throw an Error of kInvalidArgument for a conflict.
  void CheckStandardInputIsReadOnce() const;
  void CheckOutputsSpareInputsOf(const OptionList& readers) const;

 private:
  std::vector<FileOption> inputs_;
  std::vector<FileOption> outputs_;
};

}  // namespace pegbox::client
