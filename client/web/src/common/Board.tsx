import type { CSSProperties, ReactNode } from "react";

import { classes } from "./classes";
import { viewBox, type Frame, type Point } from "./geometry";

interface Props {
  label: string;
  className: string;
  frame: Frame;
  /** SVG elements. A screen reader skips them, so the controls must say all that they show. */
  picture: ReactNode;
  /** HTML controls, laid over the picture with `placeAt`. */
  children: ReactNode;
}

/** A board that takes all the room it can get and keeps its proportions. */
export function Board({ label, className, frame, picture, children }: Props) {
  const size = { "--width": frame.width, "--height": frame.height } as CSSProperties;
  return (
    <div className={classes("board", className)} style={size} role="group" aria-label={label}>
      <svg viewBox={viewBox(frame)} aria-hidden="true">
        {picture}
      </svg>
      {children}
    </div>
  );
}

/** The style that centres a control on a point of the board. */
export function placeAt({ x, y }: Point, frame: Frame): CSSProperties {
  return {
    left: `${(100 * (x - frame.x)) / frame.width}%`,
    top: `${(100 * (y - frame.y)) / frame.height}%`,
  };
}
