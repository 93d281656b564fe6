// Small pieces of English and of number formatting.

/** "1 box", "3 boxes". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** A whole number with a true minus sign. */
export function whole(value: number): string {
  return value < 0 ? `−${-value}` : `${Math.abs(value)}`;
}

/** "+3", "−1.4" or "0". What rounds to zero has no sign. */
export function signed(value: number, decimals = 0): string {
  const size = Math.abs(value).toFixed(decimals);
  if (Number(size) === 0) return size;
  return (value < 0 ? "−" : "+") + size;
}

/** A chance from 0 to 1. Only a certainty reads "0%" or "100%". */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.01) return "under 1%";
  if (chance > 0.99 && chance < 1) return "over 99%";
  return `${Math.round(chance * 100)}%`;
}

/** "29,760 solutions", from a count in decimal that may be too large for a number. */
export function solutionCount(decimal: string): string {
  return `${BigInt(decimal).toLocaleString("en")} ${decimal === "1" ? "solution" : "solutions"}`;
}
