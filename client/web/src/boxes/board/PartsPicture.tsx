import { classes } from "../../common/classes";
import { pathThrough, translate } from "../../common/geometry";
import type { PartJson } from "../../service/contract";
import { formOf } from "../analysis/drawingWords";
import { boxMiddle, type Grid } from "../rules/grid";

/** A ribbon through each chain and loop, labelled with its form and its length. */
export function PartsPicture({ grid, parts }: { grid: Grid; parts: readonly PartJson[] }) {
  return parts.map((part) => {
    const middles = (part.boxes ?? []).map((box) => boxMiddle(grid, box));
    const [head] = middles;
    if (!head) return null;
    const form = formOf(part);
    // The head comes twice so that a chain of one box still makes a mark.
    const ribbon = pathThrough([head, ...middles]) + (form === "loop" ? "Z" : "");
    return (
      <g key={part.boxes?.[0]} className={classes("part", form)}>
        <path d={ribbon} />
        <text transform={translate(head)}>
          {form === "short"
            ? middles.length
            : `${form === "loop" ? "loop" : "chain"} ${middles.length}`}
        </text>
      </g>
    );
  });
}
