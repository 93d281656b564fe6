// The lines that gRPC and Protobuf log.
#pragma once

namespace pegbox::app {

// Redirects those libraries' log lines to the server's log, so that they have its format and are
// not written on the calling thread.
void CaptureLibraryLogs();

}  // namespace pegbox::app
