import { classes } from "./classes";
import type { Certainty } from "./Verdict";

export interface RatedMove {
  name: string;
  note?: string;
  value: string;
  certainty: Certainty;
  play?: () => void;
}

/** The next moves with their values, best first. Each can be played from here. */
export function RatedMoves({ moves }: { moves: readonly RatedMove[] }) {
  if (moves.length === 0) return null;
  return (
    <ol className="rated-moves" aria-label="Next moves, best first">
      {moves.map(({ name, note, value, certainty, play }) => (
        <li key={name}>
          <button type="button" aria-disabled={!play} onClick={play}>
            <b>{name}</b> <span className="note">{note}</span>{" "}
            <span className={classes("value", certainty)}>{value}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
