import { Button } from "../../common/Button";
import { Failure, Working } from "../../common/CallStatus";
import { Card } from "../../common/Card";
import { Switch } from "../../common/fields";
import { RatedMoves } from "../../common/RatedMoves";
import { Verdict } from "../../common/Verdict";
import { moveText } from "../play/moveWords";
import type { Playback } from "../play/usePlayback";
import { makeMove, type PegsProps } from "../state";
import type { PegsAnalysis } from "./usePegsAnalysis";

interface Props extends PegsProps {
  analysis: PegsAnalysis;
  playback: Playback;
}

/** Whether the board can be won, or its best score, with the way there. */
export function PegsAnalysisCard({ state, update, analysis, playback }: Props) {
  const { progress, finding, solution = [], ratings = [], remark } = analysis;
  const isPuzzle = state.game.rules === "puzzle";
  return (
    <Card title="Analysis" aside={<Working progress={progress} />}>
      <div aria-live={playback.pause ? "off" : "polite"}>
        {!(progress.error && !finding) && <Verdict finding={finding} />}
      </div>
      <Failure progress={progress} />
      <Button
        icon={playback.pause ? "pause" : "play"}
        onClick={
          playback.pause ?? (solution.length > 0 ? () => playback.play(solution) : undefined)
        }
      >
        {playback.pause ? "Pause" : isPuzzle ? "Play a solution" : "Play the best line"}
      </Button>
      <div className="switches">
        <Switch
          label="Rate every move"
          value={state.showValues}
          onChange={(showValues) => update({ ...state, showValues }, "replace")}
        />
        {isPuzzle && (
          <Switch
            label="Count the solutions"
            value={state.showCounts}
            onChange={(showCounts) => update({ ...state, showCounts }, "replace")}
          />
        )}
      </div>
      {remark && <p className="note">{remark}</p>}
      {state.showValues && (
        <RatedMoves
          rows={6.5}
          moves={ratings.map(({ move, ...rating }) => ({
            ...rating,
            name: moveText(move),
            play: state.tool ? undefined : () => update(makeMove(state, move)),
          }))}
        />
      )}
    </Card>
  );
}
