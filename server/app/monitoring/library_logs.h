// The lines that gRPC and Protobuf log.
#pragma once

namespace pegbox::app {

// Sends them to the server's log, which keeps them in its format and off the calling thread.
void CaptureLibraryLogs();

}  // namespace pegbox::app
