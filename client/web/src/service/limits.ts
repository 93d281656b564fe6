import type { ServerInfo } from "./contract";

/** The server's limits. WithServerInfo sets them before any page is shown. */
export const limits = {
  maxCells: 0,
  maxWeight: 0,
  maxGridSide: 0,
  maxSkill: 0,
  maxSavedGameBytes: 0,
};

export function setLimits(info: ServerInfo) {
  Object.assign(limits, info.limits);
}
