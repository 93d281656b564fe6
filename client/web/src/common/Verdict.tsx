import type { ReactNode } from "react";

import { classes } from "./classes";
import { Icon } from "./Icon";

/** What stands behind a value. `open` means that there are bounds at most. */
export type Certainty = "proven" | "estimate" | "open";

const CERTAINTY_WORDS: Record<Certainty, string> = {
  proven: "Proven",
  estimate: "Estimate",
  open: "Not proven",
};

export interface Finding {
  certainty: Certainty;
  headline: string;
  detail: string;
}

/** The server's answer about a position, with its certainty in words. */
export function Verdict({ finding, children }: { finding?: Finding; children?: ReactNode }) {
  return (
    <div className="verdict">
      {finding && (
        <>
          <div className="verdict-line">
            <strong className={finding.certainty}>{finding.headline}</strong>
            <span className={classes("badge", finding.certainty)}>
              {finding.certainty === "proven" && <Icon name="check" />}
              {CERTAINTY_WORDS[finding.certainty]}
            </span>
          </div>
          <p className="note">{finding.detail}</p>
        </>
      )}
      {children}
    </div>
  );
}
