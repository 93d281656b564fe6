// One unary call of the Connect protocol, in JSON.
import type { Method, ProblemJson, Reply, Request } from "./contract";

/** How long after its time limit a call is given up as lost. */
const GRACE_SECONDS = 20;

/** A failed call. `code` is one of Connect's, or `unreachable` if the server was not heard from. */
export class CallError extends Error {
  constructor(
    readonly code: string,
    readonly problem: ProblemJson = {},
  ) {
    super(problem.text);
  }
}

interface CallOptions {
  /** Aborting closes the connection, and the server then stops its work. */
  signal: AbortSignal;
  /** The request's `timeLimit`, for the methods that take one. */
  seconds?: number;
}

/** Calls the server that served the page. Whatever goes wrong, it rejects with a `CallError`. */
export async function call<M extends Method>(
  method: M,
  request: Request<M>,
  { signal, seconds }: CallOptions,
): Promise<Reply<M>> {
  const name = method.charAt(0).toUpperCase() + method.slice(1);
  const timeLimit = seconds === undefined ? undefined : `${seconds}s`;
  const connection = new AbortController();
  const abort = () => connection.abort();
  const timer = setTimeout(abort, ((seconds ?? 0) + GRACE_SECONDS) * 1000);
  signal.addEventListener("abort", abort);
  try {
    const response = await fetch(`pegbox.v1.SolverService/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Connect-Protocol-Version": "1" },
      body: JSON.stringify({ ...request, timeLimit }),
      signal: connection.signal,
    });
    const body = parseObject(await response.text());
    if (response.ok && body) return body as Reply<M>;
    throw errorOf(response.status, body);
  } catch (error) {
    if (error instanceof CallError) throw error;
    if (signal.aborted) throw new CallError("canceled");
    throw new CallError(connection.signal.aborted ? "deadline_exceeded" : "unreachable");
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null ? { ...value } : undefined;
  } catch {
    return undefined;
  }
}

function errorOf(status: number, body: Record<string, unknown> | undefined): CallError {
  if (typeof body?.code === "string") {
    // The page comes from the server that it calls, which gives each detail in JSON too.
    const { message, details } = body as { message?: string; details?: { debug?: ProblemJson }[] };
    return new CallError(body.code, details?.[0]?.debug ?? { text: message });
  }
  // A proxy answers with a page of its own.
  return new CallError([429, 502, 503, 504].includes(status) ? "unavailable" : "unknown");
}
