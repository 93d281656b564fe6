/** Joins class names, so that `classes("peg", chosen && "chosen")` works. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
