export const MAX_SEED = 2 ** 32 - 1;

export function randomSeed(): number {
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  return seed;
}
