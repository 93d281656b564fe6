import type { ReactNode } from "react";

import { classes } from "./classes";

interface Props {
  title: string;
  /** Stands beside the title. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A titled panel beside the board. */
export function Card({ title, aside, className, children }: Props) {
  return (
    <section className={classes("card", className)} aria-label={title}>
      <div className="card-head">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
