// The address is the page's store: a component changes the state by navigating to a new address,
// and gets the state by reading it back.
import { useSyncExternalStore } from "react";

/** `push` makes a step that the back button undoes. `replace` amends the current step. */
export type HistoryMode = "push" | "replace";

const listeners = new Set<() => void>();
let address = location.hash;
let rewriteTimer: number | undefined;

function publish(next: string) {
  clearTimeout(rewriteTimer);
  address = next;
  for (const listener of listeners) listener();
}

// Browsers refuse a flood of changes to the history, as when a key is held down. The page goes on
// with its own copy of the address, and writes it again a moment later.
function writeHistory(mode: HistoryMode) {
  try {
    history[mode === "push" ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Safari throws where others ignore the change. The check below covers both.
  }
  if (location.hash !== address) rewriteTimer = window.setTimeout(() => writeHistory(mode), 1000);
}

export function navigate(next: string, mode: HistoryMode = "push") {
  if (next === address) return;
  publish(next);
  writeHistory(mode);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// This also fires when a link within the page is followed, or the address is edited.
window.addEventListener("popstate", () => publish(location.hash));

/** The part of the address from `#` on. */
export function useAddress(): string {
  return useSyncExternalStore(subscribe, () => address);
}
