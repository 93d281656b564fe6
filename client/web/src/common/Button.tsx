import type { ReactNode } from "react";

import { classes } from "./classes";
import { Icon, type IconName } from "./Icon";

interface Props {
  /** Without one the button is disabled. It can still hold the focus, which is then not lost. */
  onClick: (() => void) | undefined;
  look?: "primary" | "link";
  icon?: IconName;
  /** The accessible name, where the content does not say enough. */
  label?: string;
  children?: ReactNode;
}

export function Button({ onClick, look, icon, label, children }: Props) {
  return (
    <button
      type="button"
      className={classes("button", look)}
      aria-label={label}
      title={label}
      aria-disabled={!onClick}
      onClick={() => onClick?.()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
