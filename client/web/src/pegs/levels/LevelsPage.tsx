import { useMemo } from "react";

import { DamagedAddress, orDamage } from "../../address/fields";
import { navigate } from "../../address/useAddress";
import { DamagedLink } from "../../common/DamagedLink";
import type { ServerInfo } from "../../service/contract";
import { namedShapesOf } from "../messages";
import { readLevelsAddress, writeLevelsAddress } from "./address";
import { LevelsCard } from "./LevelsCard";
import { LevelSheet } from "./LevelSheet";

/** Generates levels of the classic puzzle, to play or to print. */
export function LevelsPage({ query, info }: { query: string; info: ServerInfo }) {
  const named = useMemo(() => namedShapesOf(info), [info]);
  const state = useMemo(() => orDamage(() => readLevelsAddress(query, named)), [query, named]);
  if (state instanceof DamagedAddress) return <DamagedLink reason={state.message} page="levels" />;
  return (
    <main className="levels-page">
      <LevelsCard
        state={state}
        named={named}
        update={(next, mode) => navigate(writeLevelsAddress(next), mode)}
      />
      <LevelSheet state={state} />
    </main>
  );
}
