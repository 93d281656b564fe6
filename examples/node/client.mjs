// Calls pegbox from Node. From this folder:
//
//   npm ci && node client.mjs [ADDRESS]
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const contract = protoLoader.loadSync("pegbox/v1/solver_service.proto", {
  includeDirs: [fileURLToPath(new URL("../../proto", import.meta.url))],
  enums: String,
  longs: String, // A mask has 64 bits, and a JavaScript number would round it.
});
const { SolverService } = grpc.loadPackageDefinition(contract).pegbox.v1;
const solver = new SolverService(
  process.argv[2] ?? "localhost:50051",
  grpc.credentials.createInsecure(),
  {
    "grpc.enable_http_proxy": 0, // http_proxy would capture even localhost.
    // By default a name is looked up at most every 30 s, in which all replicas can be replaced.
    "grpc.dns_min_time_between_resolutions_ms": 1000,
  },
);
const call = (method, request) =>
  promisify(solver[method]).call(solver, request, { deadline: Date.now() + 10_000 });

const { score } = await call("scoreBoard", {
  board: "###/####/#####/####/###",
  weights: [9, 2, 2, 3, 3, 7, 2, 0, 3, 6, 8, 5, 4, 7, 7, 5, 8, 0, 7],
});
console.log(`Pegs: the contest's full board scores ${score}`);

// A walk around the border of the 3x3 grid.
const dots = [1, 2, 3, 4, 8, 12, 16, 15, 14, 13, 9, 5, 1];
const moves = dots.slice(1).map((toDot, i) => ({ fromDot: dots[i], toDot }));
for (const rules of ["BOXES_RULES_ALTERNATING", "BOXES_RULES_CLASSIC"]) {
  const { winner, firstScore, secondScore } = await call("predictWinner", { rules, moves });
  console.log(
    `Boxes: 3x3 with its border drawn, under ${rules}: ${winner}, ${firstScore} to ${secondScore}`,
  );
}
solver.close();
