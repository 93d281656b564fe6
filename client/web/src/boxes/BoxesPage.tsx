import { useEffect, useMemo } from "react";

import { DamagedAddress, orDamage } from "../address/fields";
import { navigate } from "../address/useAddress";
import { DamagedLink } from "../common/DamagedLink";
import { readBoxesAddress, writeBoxesAddress } from "./address";
import { BoxesView } from "./BoxesView";
import { FIRST_STATE, newGame, type BoxesProps } from "./state";

const update: BoxesProps["update"] = (state, mode) => navigate(writeBoxesAddress(state), mode);

/** Reads the address, or starts a game against the bot if it has no fields. */
export function BoxesPage({ query }: { query: string }) {
  const state = useMemo(() => orDamage(() => readBoxesAddress(query)), [query]);

  useEffect(() => {
    if (query === "") update(newGame(FIRST_STATE), "replace");
  }, [query]);

  if (query === "") return null;
  if (state instanceof DamagedAddress) return <DamagedLink reason={state.message} page="boxes" />;
  return <BoxesView state={state} update={update} />;
}
