"""One client calls three replicas through HAProxy, while one is stopped and another is killed.

`./run check replicas` runs this against docker/replicas. The client has the service config that
the docs give, since the calls that a replica drops end in UNAVAILABLE.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import randint
from threading import Event
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import grpc
from pegbox.v1 import boxes_pb2, pegs_pb2
from pegbox.v1.solver_service_pb2_grpc import SolverServiceStub as Solver

QUICK_CALLERS = 4
SLOW_CALLERS = 15
PATIENCE_SECONDS = 60
RETRY_POLICY = {
    "maxAttempts": 5,
    "initialBackoff": "0.1s",
    "maxBackoff": "2s",
    "backoffMultiplier": 2,
    "retryableStatusCodes": ["UNAVAILABLE"],
}

# The full board of Sternhalma's sample scores 105, and so 105 times any factor of its weights.
WEIGHTS = [9, 2, 2, 3, 3, 7, 2, 0, 3, 6, 8, 5, 4, 7, 7, 5, 8, 0, 7]
SCORE = 105


def docker(*arguments: str) -> str:
    return subprocess.check_output(["docker", *arguments], text=True).strip()


def quick_call(solver: Solver) -> None:
    factor = randint(1, 1_000_000)
    request = pegs_pb2.ScoreBoardRequest(
        board="#" * len(WEIGHTS), weights=[factor * weight for weight in WEIGHTS]
    )
    score = solver.ScoreBoard(request, timeout=20).score
    if score != factor * SCORE:
        raise ValueError(f"got {score} for {factor} times the sample's weights")


def http_call(_: Solver) -> None:
    """Has no retry of its own, so HAProxy must resend what a replica drops."""
    request = Request(
        "http://localhost:8080/pegbox.v1.SolverService/ScoreBoard",
        json.dumps({"board": "#" * len(WEIGHTS), "weights": WEIGHTS}).encode(),
        {"Content-Type": "application/json"},
    )
    with build_opener(ProxyHandler({})).open(request, timeout=20) as reply:
        score = json.load(reply)["score"]
    if score != SCORE:
        raise ValueError(f"got {score} over HTTP for the sample's weights")


def slow_call(solver: Solver) -> None:
    """Searches for seconds, so that a replica has calls in flight when it is stopped or killed."""
    request = boxes_pb2.EvaluatePositionsRequest(
        rows=5,
        columns=5,
        rules="BOXES_RULES_CLASSIC",
        positions=[0],
        time_limit={"seconds": 5},
    )
    solver.EvaluatePositions(request, timeout=20)


def repeat(call: Callable[[Solver], None], solver: Solver, done: Event) -> int:
    """Counts calls, and raises at the first failure."""
    calls = 0
    while not done.is_set():
        call(solver)
        calls += 1
    return calls


def replicas_with_calls() -> int:
    """How many replicas Prometheus has seen answer."""
    query = 'sum by (instance) (pegbox_calls_total{rpc="ScoreBoard",status="OK"}) > 0'
    url = "http://127.0.0.1:9090/api/v1/query?" + urlencode({"query": query})
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=5) as reply:
            return len(json.load(reply)["data"]["result"])
    except OSError:  # It is still starting.
        return 0


def await_that(claim: str, holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"Failed: {claim}")
        time.sleep(0.5)
    print(f"Seen: {claim}", flush=True)


def disrupt() -> None:
    stopped, killed, _ = docker("compose", "ps", "--quiet", "server").split()
    await_that("calls reach all 3 replicas", lambda: replicas_with_calls() == 3)
    docker("stop", stopped)
    status = docker("inspect", "--format", "{{.State.ExitCode}}", stopped)
    await_that("a stopped replica exits with status 0", lambda: status == "0")
    docker("kill", killed)
    await_that("after a kill, 1 replica is left", lambda: replicas_with_calls() == 1)


def main() -> None:
    config = {"methodConfig": [{"name": [{}], "retryPolicy": RETRY_POLICY}]}
    options = [("grpc.enable_http_proxy", 0), ("grpc.service_config", json.dumps(config))]
    channel = grpc.insecure_channel("127.0.0.1:50051", options)
    grpc.channel_ready_future(channel).result(PATIENCE_SECONDS)
    done = Event()
    kinds = [quick_call, http_call] * QUICK_CALLERS + [slow_call] * SLOW_CALLERS
    with ThreadPoolExecutor(len(kinds)) as pool:
        callers = [pool.submit(repeat, call, Solver(channel), done) for call in kinds]
        try:
            disrupt()
        finally:
            done.set()
            calls = sum(caller.result() for caller in callers)
    print(f"Seen: all {calls} calls were answered")


if __name__ == "__main__":
    main()
