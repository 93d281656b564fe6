import { useRef, useState, type KeyboardEvent, type MouseEvent } from "react";

import { placeAt } from "./Board";
import { classes } from "./classes";
import { pointTowards, type Frame, type Point } from "./geometry";

/** An edge or a cell, as something to press. */
export interface Spot extends Point {
  label: string;
  className?: string;
  pressed?: boolean;
  /** Without one the button is disabled, though the arrow keys still visit it. */
  onPress?: () => void;
  /** What the Delete key does here. */
  onDelete?: () => void;
}

const DIRECTIONS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

// A click takes the focus off the board, so that the arrow keys go on stepping through the moves.
function dropFocus(event: MouseEvent) {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** A button on each spot. Together they are one stop for Tab, and the arrow keys move among them. */
export function BoardButtons({ spots, frame }: { spots: readonly Spot[]; frame: Frame }) {
  const [lastFocused, setLastFocused] = useState(0);
  const group = useRef<HTMLDivElement>(null);
  const column = useRef<number>();
  const tabStop = lastFocused < spots.length ? lastFocused : 0;

  function onKeyDown(event: KeyboardEvent, spot: Spot) {
    if (event.key === "Delete" || event.key === "Backspace") spot.onDelete?.();
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    column.current = direction.y === 0 ? undefined : (column.current ?? spot.x);
    const next = pointTowards(spots, spot, direction, column.current ?? spot.x);
    if (next) group.current?.querySelectorAll("button")[spots.indexOf(next)]?.focus();
  }

  return (
    <div ref={group}>
      {spots.map((spot, index) => (
        <button
          key={index}
          type="button"
          className={classes("spot", spot.className)}
          style={placeAt(spot, frame)}
          tabIndex={index === tabStop ? 0 : -1}
          aria-label={spot.label}
          aria-pressed={spot.pressed}
          aria-disabled={!spot.onPress}
          onClick={spot.onPress}
          onMouseDown={dropFocus}
          onFocus={() => setLastFocused(index)}
          onKeyDown={(event) => onKeyDown(event, spot)}
        />
      ))}
    </div>
  );
}
