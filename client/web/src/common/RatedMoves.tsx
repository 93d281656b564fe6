import { classes } from "./classes";
import type { Certainty } from "./Verdict";

export interface RatedMove {
  name: string;
  note?: string;
  value: string;
  certainty: Certainty;
  play?: () => void;
}

interface Props {
  moves: readonly RatedMove[];
  /** Its height. That is fixed, so that nothing below it shifts while a reply is awaited. */
  rows: number;
}

/** The next moves with their values, best first. Each can be played from here. */
export function RatedMoves({ moves, rows }: Props) {
  return (
    <ol
      className="rated-moves"
      style={{ height: `calc(${rows} * var(--row-height))` }}
      aria-label="Next moves, best first"
    >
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
