import type { CallError } from "./call";

/** Says why a call failed, in a player's words. */
export function errorWords(error: CallError): string {
  switch (error.code) {
    case "unreachable":
      return "The server cannot be reached. Check that it is running and that you are online.";
    case "unavailable":
      return "The server is busy or restarting.";
    case "deadline_exceeded":
      return "The server took too long to answer.";
    case "resource_exhausted":
      return "This is too large for the server.";
    case "permission_denied":
    case "unauthenticated":
      return "The server does not take calls from this address.";
    case "invalid_argument":
      return `The server cannot work with this: ${error.problem.text ?? ""}.`;
    default:
      return "Something went wrong on the server.";
  }
}
