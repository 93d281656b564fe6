import { useId } from "react";
import { limits } from "../../service/limits";

interface Props {
  skill: number;
  onChange: (skill: number) => void;
}

function skillWords(skill: number): string {
  if (skill === limits.maxSkill) return "its best";
  if (skill >= 60) return "plans far ahead";
  return skill >= 30 ? "steady" : "makes slips";
}

export function SkillSlider({ skill, onChange }: Props) {
  const id = useId();
  return (
    <div className="field">
      <div className="field-head">
        <label htmlFor={id}>Bot’s level</label>
        <span>
          <b>{skill}</b> · {skillWords(skill)}
        </span>
      </div>
      <input
        id={id}
        type="range"
        min={1}
        max={limits.maxSkill}
        value={skill}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
    </div>
  );
}
