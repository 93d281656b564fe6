"""Calls pegbox from Python. From the top of the checkout, on Debian or Ubuntu:

sudo apt-get install python3-grpcio python3-protobuf protobuf-compiler-grpc libprotobuf-dev
mkdir -p build/python
protoc -I proto --python_out=build/python --grpc_out=build/python \\
    --plugin=protoc-gen-grpc=/usr/bin/grpc_python_plugin proto/pegbox/v1/*.proto
PYTHONPATH=build/python /usr/bin/python3 examples/python/client.py [ADDRESS]
"""

import sys
from itertools import pairwise

import grpc
from pegbox.v1 import boxes_pb2, pegs_pb2, solver_service_pb2_grpc

address = sys.argv[1] if len(sys.argv) > 1 else "localhost:50051"

options = [
    # http_proxy would capture even localhost.
    ("grpc.enable_http_proxy", 0),
    # By default a name is looked up at most every 30 s, in which all replicas can be replaced.
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
]
with grpc.insecure_channel(address, options=options) as channel:
    solver = solver_service_pb2_grpc.SolverServiceStub(channel)

    pegs = pegs_pb2.ScoreBoardRequest(
        board="###/####/#####/####/###",
        weights=[9, 2, 2, 3, 3, 7, 2, 0, 3, 6, 8, 5, 4, 7, 7, 5, 8, 0, 7],
    )
    score = solver.ScoreBoard(pegs, timeout=10).score
    print(f"Pegs: the contest's full board scores {score}")

    # A walk around the border of the 3x3 grid.
    dots = [1, 2, 3, 4, 8, 12, 16, 15, 14, 13, 9, 5, 1]
    moves = [boxes_pb2.Edge(from_dot=a, to_dot=b) for a, b in pairwise(dots)]
    for rules in ["BOXES_RULES_ALTERNATING", "BOXES_RULES_CLASSIC"]:
        game = boxes_pb2.PredictWinnerRequest(rules=rules, moves=moves)
        outcome = solver.PredictWinner(game, timeout=10)
        winner = boxes_pb2.Winner.Name(outcome.winner)
        print(
            f"Boxes: 3x3 with its border drawn, under {rules}: "
            f"{winner}, {outcome.first_score} to {outcome.second_score}"
        )
