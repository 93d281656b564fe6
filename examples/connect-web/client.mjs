// Calls pegbox over HTTP with Connect's client for browsers, which also runs in Node. From this folder:
//
//   npm ci && npm run generate && node client.mjs [URL] [binary]
//
// In a page, the server must name the page's origin with --cors-origin.
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { BoxesRules, BoxesRulesSchema, WinnerSchema } from "./generated/pegbox/v1/boxes_pb.js";
import { SolverService } from "./generated/pegbox/v1/solver_service_pb.js";

const solver = createClient(
  SolverService,
  createConnectTransport({
    baseUrl: process.argv[2] ?? "http://localhost:8080",
    useBinaryFormat: process.argv[3] === "binary",
    defaultTimeoutMs: 10_000,
  }),
);

const { score } = await solver.scoreBoard({
  board: "###/####/#####/####/###",
  weights: [9, 2, 2, 3, 3, 7, 2, 0, 3, 6, 8, 5, 4, 7, 7, 5, 8, 0, 7],
});
console.log(`Pegs: the contest's full board scores ${score}`);

// ReadGame takes any saved game. This one is a walk around the border of the 3x3 grid.
// Dot pairs do not say which rules were played, so the request does.
const { moves } = await solver.readGame({
  text: "1-2 2-3 3-4 4-8 8-12 12-16 16-15 15-14 14-13 13-9 9-5 5-1",
  rules: BoxesRules.CLASSIC,
});
for (const rules of [BoxesRules.ALTERNATING, BoxesRules.CLASSIC]) {
  const { winner, firstScore, secondScore } = await solver.predictWinner({ rules, moves });
  console.log(
    `Boxes: 3x3 with its border drawn, under ${BoxesRulesSchema.value[rules].name}: ` +
      `${WinnerSchema.value[winner].name}, ${firstScore} to ${secondScore}`,
  );
}

// A stream: the bounds and the estimate as they improve, for an evaluation bar.
const opening = { rows: 5, columns: 5, rules: BoxesRules.CLASSIC, timeLimit: { seconds: 2n } };
for await (const { outlook, nodes } of solver.watchPosition(opening)) {
  const chance = outlook.firstWinChance?.toFixed(2) ?? "unknown";
  console.log(`Watch: after ${nodes} nodes the first player's chance on 5x5 is ${chance}`);
}

try {
  await solver.scoreBoard({ board: "###" });
} catch (failure) {
  const { code, rawMessage } = ConnectError.from(failure);
  console.log(`A short board is refused with ${Code[code]}: ${rawMessage}`);
}
