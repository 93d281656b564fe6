import { useMemo } from "react";

import { DamagedAddress, orDamage } from "../address/fields";
import { navigate } from "../address/useAddress";
import { DamagedLink } from "../common/DamagedLink";
import type { ServerInfo } from "../service/contract";
import { readPegsAddress, writePegsAddress } from "./address";
import { namedShapesOf } from "./messages";
import { PegsView } from "./PegsView";
import type { PegsProps } from "./state";

const update: PegsProps["update"] = (state, mode) => navigate(writePegsAddress(state), mode);

/** Reads the address of the pegs page. */
export function PegsPage({ query, info }: { query: string; info: ServerInfo }) {
  const named = useMemo(() => namedShapesOf(info), [info]);
  const state = useMemo(() => orDamage(() => readPegsAddress(query, named)), [query, named]);
  if (state instanceof DamagedAddress) return <DamagedLink reason={state.message} page="pegs" />;
  return <PegsView state={state} update={update} named={named} weightSets={info.weightSets} />;
}
