// Unit tests have no server, so importing this file gives the page a default server's limits.
import { setLimits } from "../../src/service/limits";

setLimits({ limits: { maxCells: 64, maxWeight: 10_000_000, maxGridSide: 10, maxSkill: 100 } });
