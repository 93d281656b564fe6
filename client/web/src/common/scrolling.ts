import { useEffect, type RefObject } from "react";

/**
 * Keeps the current item of a list in the middle of it, also when the list is resized. Unlike
 * `scrollIntoView`, this leaves the rest of the page where it is.
 *
 * The list must be positioned. `version` must change whenever the current item or its place does.
 */
export function useCentredItem(list: RefObject<HTMLElement>, version: string) {
  useEffect(() => {
    const element = list.current;
    const item = element?.querySelector<HTMLElement>("[aria-current]");
    if (!element || !item) return undefined;
    // An observer also reports once at the start.
    const observer = new ResizeObserver(() => {
      element.scrollTop =
        item.offsetTop - Math.max(element.clientHeight - item.offsetHeight, 0) / 2;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [list, version]);
}

/** On a phone the cards lie below the board, which may be out of view. */
export function showBoard() {
  window.scrollTo({ top: 0 });
}
