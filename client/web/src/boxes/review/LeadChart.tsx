import type { MoveReviewJson } from "../../service/contract";
import { leadOf, leadText } from "../analysis/outlook";

const WIDTH = 280;
const HEIGHT = 124;
const PADDING = 9;

interface Props {
  reviews: readonly MoveReviewJson[];
  at: number;
  onSeek: (at: number) => void;
}

/**
 * The first player's final lead after each move: solid and filled where it is proven, and dashed
 * where it is estimated. An unseen slider lies over it, for the pointer and the keyboard alike.
 */
export function LeadChart({ reviews, at, onSeek }: Props) {
  const leads = reviews.map(({ outlook }) => leadOf(outlook));
  const reach = Math.ceil(Math.max(2, ...leads.map((lead) => Math.abs(lead ?? 0))));
  const x = (moves: number) => (WIDTH * moves) / Math.max(reviews.length, 1);
  const y = (lead: number) => HEIGHT / 2 - ((HEIGHT / 2 - PADDING) * lead) / reach;

  // Each move is a step: up or down from the last lead, and then level.
  const steps = reviews.flatMap((review, index) => {
    const lead = leads[index];
    if (lead === undefined) return [];
    const [left, right, level] = [x(index), x(index + 1), y(lead)];
    const line = `M${left} ${y(leads[index - 1] ?? lead)}V${level}H${right}`;
    const area = `M${left} ${y(0)}V${level}H${right}V${y(0)}Z`;
    return [{ review, lead, left, right, level, line, area }];
  });
  const proven = steps.filter(({ review }) => review.outlook?.proven);
  const estimated = steps.filter(({ review }) => !review.outlook?.proven);
  const join = (some: typeof steps, path: "line" | "area") =>
    some.map((step) => step[path]).join("");
  const shown = reviews[at - 1]?.outlook;

  return (
    <figure className="chart">
      <div className="chart-plot">
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
          <path
            className="area first"
            d={join(
              proven.filter(({ lead }) => lead > 0),
              "area",
            )}
          />
          <path
            className="area second"
            d={join(
              proven.filter(({ lead }) => lead < 0),
              "area",
            )}
          />
          <path className="axis" d={`M0 ${y(0)}H${WIDTH}`} />
          <path className="cursor" d={`M${x(Math.max(at - 0.5, 0))} 0V${HEIGHT}`} />
          <path className="line estimate" d={join(estimated, "line")} />
          <path className="line" d={join(proven, "line")} />
          {steps
            .filter(({ review }) => review.boxesLost)
            .map(({ left, right, level }) => (
              <circle key={left} cx={(left + right) / 2} cy={level} r={3.2} />
            ))}
          <text x={6} y={14}>{`A +${reach}`}</text>
          <text x={6} y={HEIGHT - 6}>{`B +${reach}`}</text>
        </svg>
        <input
          type="range"
          aria-label="Chart of the lead"
          aria-valuetext={shown ? `Move ${at}, A’s lead ${leadText(shown, "first")}` : "The start"}
          min={0}
          max={reviews.length}
          value={at}
          onChange={(event) => onSeek(event.target.valueAsNumber)}
        />
      </div>
      <figcaption>
        <span className="key proven">Proven</span>
        <span className="key estimate">Estimate</span>
        <span className="key mistake">Mistake</span>
      </figcaption>
    </figure>
  );
}
