import type { CSSProperties } from "react";

import { placeAt } from "../../common/Board";
import { NumberInput } from "../../common/fields";
import type { Frame } from "../../common/geometry";
import { MAX_WEIGHT, type PegGame } from "../rules/game";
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
      min={-MAX_WEIGHT}
      max={MAX_WEIGHT}
      value={weight}
      onChange={(typed) => onChange(weights.map((old, each) => (each === index ? typed : old)))}
    />
  ));
}
