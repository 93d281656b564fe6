import type { ReactNode } from "react";

import { classes } from "./classes";

interface Props {
  /** The board, with what belongs just above and below it. */
  children: ReactNode;
  /** What the server says of the position, and the moves. */
  analysis: ReactNode;
  /** What to play or study. */
  setup: ReactNode;
  /** Where the two share a column, the first card of `setup` comes before `analysis`. */
  setupFirst?: boolean;
}

/** A game's page: three columns on a wide screen, and one, board first, on a phone. */
export function Layout({ children, analysis, setup, setupFirst }: Props) {
  return (
    <main className={classes("layout", setupFirst && "setup-first")}>
      <div className="stage">{children}</div>
      <div className="column analysis">{analysis}</div>
      <div className="column setup">{setup}</div>
    </main>
  );
}
