import { classes } from "../../common/classes";
import type { OutlookJson } from "../../service/contract";
import { PlayerMark } from "../play/PlayerMark";
import { certaintyOf, findingOf, leadOf, leadText } from "./outlook";

interface Props {
  outlook?: OutlookJson;
  /** How many boxes the two players will have between them at the end. */
  boxes: number;
}

/**
 * How the boxes will be shared. What a player is proven to get is solid, and what is only estimated
 * to be theirs is hatched, so the hatching shrinks as the search deepens.
 */
export function EvaluationBar({ outlook, boxes }: Props) {
  if (!outlook) {
    return (
      <div className="evaluation" role="img" aria-label="Evaluation: not known yet">
        <div className="evaluation-bar" />
        <span className="evaluation-label" />
      </div>
    );
  }
  const { lowestLead = 0, highestLead = 0 } = outlook;
  const lead = leadOf(outlook);
  const certainty = certaintyOf(outlook);
  // Each part's length is in half boxes, since a box that changes hands moves the lead by two.
  const parts = {
    first: boxes + lowestLead,
    "first hatched": lead === undefined ? 0 : lead - lowestLead,
    unknown: lead === undefined ? highestLead - lowestLead : 0,
    "second hatched": lead === undefined ? 0 : highestLead - lead,
    second: boxes - highestLead,
  };
  const label = `Evaluation: ${findingOf(outlook, boxes).headline}, ${certainty}`;
  return (
    <div className="evaluation" role="img" aria-label={label}>
      <div className="evaluation-bar">
        {Object.entries(parts).map(([name, length]) => (
          <div key={name} className={name} style={{ flexGrow: length }} />
        ))}
        <span className="evaluation-ends">
          <PlayerMark player="first" />
          <i />
          <PlayerMark player="second" />
        </span>
      </div>
      <span className={classes("evaluation-label value", certainty)}>
        {leadText(outlook, "first")}
      </span>
    </div>
  );
}
