#include <exception>

#include "client/cli/command_line.h"
#include "client/cli/output.h"
#include "server/base/error.h"

int main(int argc, char** argv) {
  using pegbox::ErrorCode;
  namespace client = pegbox::client;
  try {
    return client::RunCommandLine({argv + 1, argv + argc});
  } catch (const pegbox::Error& error) {
    client::Note(error.what());
    const bool bad_input =
        error.code() == ErrorCode::kInvalidArgument || error.code() == ErrorCode::kNotFound;
    return bad_input ? client::kExitBadInput : client::kExitFailure;
  } catch (const std::exception& error) {
    client::Note(error.what());
    return client::kExitFailure;
  }
}
