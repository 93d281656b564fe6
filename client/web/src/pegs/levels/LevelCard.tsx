import { Failure } from "../../common/CallStatus";
import { Card } from "../../common/Card";
import type { PegGame } from "../rules/game";
import { writeLevelsAddress } from "./address";
import type { Batch } from "./state";
import { levelAddress, useLevels } from "./useLevels";

interface Props {
  game: PegGame;
  number: number;
  batch: Batch;
}

/** Leads from the level in play to the others of its batch. */
export function LevelCard({ game: { shape, goal }, number, batch }: Props) {
  const recipe = { shape, goal, batch };
  const answer = useLevels(recipe);
  const link = (text: string, to: number) => {
    const level = answer.reply?.puzzles?.[to - 1];
    return (
      <a
        className="button"
        role="link"
        href={level && levelAddress(recipe, level, to)}
        aria-disabled={!level}
      >
        {text}
      </a>
    );
  };
  return (
    <Card
      title={`Level ${number}`}
      aside={
        <a className="button link" href={writeLevelsAddress({ ...recipe, showSolutions: false })}>
          All levels
        </a>
      }
    >
      <div className="row">
        {link("Easier", number - 1)}
        {link("Next level", number + 1)}
      </div>
      <Failure progress={answer} />
    </Card>
  );
}
