import { Button } from "../../common/Button";
import { Card } from "../../common/Card";
import { Choice, type Options } from "../../common/fields";
import { setUp, type PegsProps, type Tool } from "../state";
import { ToolControls, type WeightSets } from "./ToolControls";

const TOOL_OPTIONS: Options<Tool> = [
  ["pegs", "Pegs"],
  ["goal", "Goal"],
  ["weights", "Weights"],
  ["shape", "Shape"],
];

interface Props extends PegsProps {
  tool: Tool;
  weightSets: WeightSets;
}

export function EditorCard({ state, update, tool, weightSets }: Props) {
  function chooseTool(next: Tool) {
    // The classic puzzle has no weights, so wanting them means playing for a score.
    const needsScore = next === "weights" && state.game.rules === "puzzle";
    const base = needsScore ? setUp(state, { rules: "jumps-only" }) : state;
    update({ ...base, tool: next }, needsScore ? "push" : "replace");
  }

  return (
    <Card title="Editor">
      <Choice label="Change the" value={tool} options={TOOL_OPTIONS} onChange={chooseTool} />
      <ToolControls
        tool={tool}
        game={state.game}
        weightSets={weightSets}
        change={(changes) => update(setUp(state, changes))}
      />
      <Button look="primary" onClick={() => update({ ...state, tool: undefined })}>
        Play this board
      </Button>
    </Card>
  );
}
