import { Button } from "./Button";
import { useShortcuts } from "./useShortcuts";

interface Props {
  /** How many of the game's `length` moves the board shows. */
  at: number;
  length: number;
  onSeek: (at: number) => void;
  onUndo: (() => void) | undefined;
  onHint: (() => void) | undefined;
}

/** The buttons under a board, and their keys. */
export function Toolbar({ at, length, onSeek, onUndo, onHint }: Props) {
  const seek = (to: number) =>
    to >= 0 && to <= length && to !== at ? () => onSeek(to) : undefined;
  const [first, previous, next, last] = [0, at - 1, at + 1, length].map(seek);
  useShortcuts({
    Home: first,
    ArrowLeft: previous,
    p: previous,
    ArrowRight: next,
    n: next,
    End: last,
    u: onUndo,
    h: onHint,
  });

  return (
    <div className="toolbar">
      <Button icon="undo" onClick={onUndo}>
        Undo
      </Button>
      <div className="steps" role="group" aria-label="Step through the moves">
        <Button icon="first" label="Go to the start" onClick={first} />
        <Button icon="previous" label="Previous move" onClick={previous} />
        <Button icon="next" label="Next move" onClick={next} />
        <Button icon="last" label="Go to the end" onClick={last} />
      </div>
      <Button icon="hint" onClick={onHint}>
        Hint
      </Button>
    </div>
  );
}
