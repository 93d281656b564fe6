// The command line that lets a player try a position of a reviewed game again.
#pragma once

#include <string>
#include <string_view>

#include "client/cli/connection/connection_options.h"
#include "client/cli/files/boxes_input.h"

namespace pegbox::client {

// `text` as one word for a shell, quoted only where it must be. It is safe to show on a terminal.
std::string ShellWord(std::string_view text);

// Whether RetryCommand() can name the game. If not, it has the word FILE in place of a file's name.
bool CanRetry(const BoxesInput& source, const formats::GameRecord& record);

// A `pegbox play` command that starts after `moves` moves of `record`, which was read from
// `source`. It names the file where that can be read again, and otherwise lists the moves.
std::string RetryCommand(const BoxesInput& source, const formats::GameRecord& record, size_t moves,
                         const ConnectionOptions& connection);

}  // namespace pegbox::client
