import { Select, type Options } from "../../common/fields";
import { range } from "../../common/lists";
import { limits } from "../../service/limits";
import { FORMAT_TITLES } from "./readerWords";
import type { Details } from "./source";

const UNSET = "As saved";

const FORMATS: Options<string> = [["", "Recognise it"], ...FORMAT_TITLES];

const sides = () =>
  range(limits.maxGridSide + 1).map((side) => [side, side ? String(side) : UNSET] as const);

const RULES: Options<Details["rules"]> = [
  ["", UNSET],
  ["classic", "Classic"],
  ["alternating", "Alternating"],
];

const MOVERS: Options<Details["toMove"]> = [
  ["", UNSET],
  ["first", "First (A)"],
  ["second", "Second (B)"],
];

interface Props {
  details: Details;
  onChange: (details: Details) => void;
}

/** The controls that fill the gaps in a saved game. */
export function DetailsFields({ details, onChange }: Props) {
  const field = <Name extends keyof Details>(name: Name) => ({
    value: details[name],
    onChange: (value: Details[Name]) => onChange({ ...details, [name]: value }),
  });
  return (
    <fieldset className="details">
      <legend className="note">Only if the game does not say:</legend>
      <Select label="Format" options={FORMATS} {...field("format")} />
      <Select label="Rows" options={sides()} {...field("rows")} />
      <Select label="Columns" options={sides()} {...field("columns")} />
      <Select label="Rule" options={RULES} {...field("rules")} />
      <Select label="To move" options={MOVERS} {...field("toMove")} />
    </fieldset>
  );
}
