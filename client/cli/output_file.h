// Writes the files that the user names. A failure throws std::system_error, which names the file.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace pegbox::client {

// Whether writing `output` would change the file `input`, under whatever names or links. An input
// of "-" is standard input.
bool WouldOverwrite(const std::string& output, const std::string& input);

// Whether `path` can only be written from start to end, and never replaced: a pipe, a device, or a
// descriptor of this process such as /dev/stdout.
bool IsStream(const std::string& path);

// An open file that is written in place.
class OutputStream {
 public:
  // `mode` is as for fopen().
  OutputStream(std::string path, const char* mode);
  // Takes over an open descriptor. `path` is only for messages.
  OutputStream(std::string path, int descriptor);

  int descriptor() const { return fileno(file_.get()); }

  void Write(std::string_view bytes);
  // Returns once the bytes are on the disk.
  void Sync() const;

 private:
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

// Gives `path` these contents. A file that is there already stays whole if the write fails, and
// keeps its mode; a symbolic link stays a link, and its target is what changes.
void WriteFile(const std::string& path, std::string_view contents);

// The same, with the contents of the finished file `source`, which is then gone.
void MoveFile(const std::string& source, const std::string& path);

// Makes a folder for files whose names start and end so. Throws an Error of kInvalidArgument if it
// cannot be written, or already holds such a file.
void PrepareFolder(const std::string& folder, std::string_view prefix, std::string_view suffix);

// Gives an open file the mode of `model`, if that exists, and its owner too where that is allowed.
// `extra_mode` is added to the mode.
void CopyMode(const std::string& model, int descriptor, unsigned extra_mode = 0);

}  // namespace pegbox::client
