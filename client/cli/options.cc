#include "client/cli/options.h"

#include "client/cli/files.h"
#include "client/cli/option_values.h"
#include "server/base/output_file.h"

namespace pegbox::client {
namespace {

// "--output" for "-o,--output".
std::string LongName(const std::string& name) { return name.substr(name.rfind(',') + 1); }

void CheckSpares(const FileOption& output, const std::string& suffix, const FileOption& input) {
  const std::string path = **output.path + suffix;
  if (!WouldOverwrite(path, **input.path)) return;
  throw InvalidArgument("{} would replace {}, which is {}; write to another file", output.name,
                        FileName(path),
                        *input.path == "-" ? "read as standard input" : "read as " + input.name);
}

}  // namespace

void OptionList::AddText(const std::string& name, const std::string& type, Text& text,
                         const std::string& help) {
  const auto set = [&text](const std::string& value) { text = value; };
  AddValue(name, type, set, help);
}

void OptionList::AddNumber(const std::string& name, std::optional<int64_t>& number, int64_t min,
                           int64_t max, const std::string& help) {
  const auto set = [=, &number](const std::string& text) {
    number = ParseNumberOption(name, text, min, max);
  };
  AddValue(name, "N", set, help);
}

void OptionList::AddTime(const std::string& name, Seconds& time, const std::string& help) {
  const auto set = [=, &time](const std::string& text) { time = ParseTimeOption(name, text); };
  AddValue(name, "TIME", set, fmt::format("{} ({:g}s)", help, time.count()));
}

void OptionList::AddInputFile(const std::string& name, const std::string& type, Text& path,
                              const std::string& help) {
  AddText(name, type, path, help);
  inputs_.push_back({name.starts_with('-') ? name : "the input", &path});
}

void OptionList::AddOutputFile(const std::string& name, Text& path, const std::string& help,
                               const std::vector<std::string>& suffixes) {
  AddText(name, "FILE", path, help);
  outputs_.push_back({LongName(name), &path, suffixes});
}

void OptionList::CheckStandardInputIsReadOnce() const {
  const FileOption* reader = nullptr;
  for (const FileOption& input : inputs_) {
    if (*input.path != "-") continue;
    if (reader != nullptr) {
      throw InvalidArgument("{} and {} cannot both be standard input", reader->name, input.name);
    }
    reader = &input;
  }
}

void OptionList::CheckOutputsSpareInputsOf(const OptionList& readers) const {
  for (const FileOption& output : outputs_) {
    if (!*output.path || *output.path == "-") continue;
    for (const FileOption& input : readers.inputs_) {
      if (!*input.path) continue;
      CheckSpares(output, "", input);
      for (const std::string& suffix : output.suffixes) CheckSpares(output, suffix, input);
    }
  }
}

}  // namespace pegbox::client
