import { useEffect } from "react";

/** Whether an event is aimed at a dialog or at a control that uses the keys itself. */
export function isForControl({ target }: Event): boolean {
  const controls = "input:not([type=checkbox]), select, textarea, dialog";
  return target instanceof Element && target.closest(controls) !== null;
}

/** Runs an action when its key is pressed anywhere on the page, unless a control takes the key. */
export function useShortcuts(actions: Record<string, (() => void) | undefined>) {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = actions[event.key];
      if (!action || event.defaultPrevented || isForControl(event)) return;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [actions]);
}
