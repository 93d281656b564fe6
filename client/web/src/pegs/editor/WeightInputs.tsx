import type { CSSProperties } from "react";

import { placeAt } from "../../common/Board";
import { NumberInput } from "../../common/fields";
import type { Frame } from "../../common/geometry";
import { limits } from "../../service/limits";
import type { PegGame } from "../rules/game";
import { cellPoint } from "../rules/shape";

interface Props {
  game: PegGame;
  frame: Frame;
  onChange: (weights: number[]) => void;
}

/** A field on each cell, to type its weight into. */
export function WeightInputs({ game: { shape, weights }, frame, onChange }: Props) {
  return weights.map((weight, index) => (
    <NumberInput
      key={index}
      className="weight-input"
      style={
        {
          ...placeAt(cellPoint(shape, index + 1), frame),
          "--digits": String(weight).length,
        } as CSSProperties
      }
      aria-label={`Weight of cell ${index + 1}`}
      min={-limits.maxWeight}
      max={limits.maxWeight}
      value={weight}
      onChange={(typed) => onChange(weights.map((old, each) => (each === index ? typed : old)))}
    />
  ));
}
