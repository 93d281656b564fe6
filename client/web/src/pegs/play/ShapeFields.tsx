import { Select } from "../../common/fields";
import { range } from "../../common/lists";
import { limits } from "../../service/limits";
import type { Shape } from "../rules/shape";
import { findShape, rectangle, rectangleSize, shapeTitle } from "../shapes";

interface Props {
  shape: Shape;
  named: readonly Shape[];
  onChange: (shape: Shape) => void;
}

const FIRST_RECTANGLE = "square4x4";
const OWN_SHAPE = "";

/** The lengths that one side of a rectangle may have, given the other. */
function sideOptions(other: number) {
  return range(Math.floor(limits.maxCells / other), 1).map((side) => [side, String(side)] as const);
}

/** Chooses a named shape, or the size of a rectangle. */
export function ShapeFields({ shape, named, onChange }: Props) {
  const size = rectangleSize(shape.name);
  const options = [
    ...named.map((each) => [each.name ?? "", shapeTitle(each)] as const),
    [FIRST_RECTANGLE, "Rectangle"] as const,
    ...(shape.name ? [] : [[OWN_SHAPE, shapeTitle(shape)] as const]),
  ];
  return (
    <>
      <Select
        label="Shape"
        value={size ? FIRST_RECTANGLE : (shape.name ?? OWN_SHAPE)}
        options={options}
        onChange={(name) => onChange(findShape(name, named) ?? shape)}
      />
      {size && (
        <div className="row">
          <Select
            label="Rows"
            value={size.rows}
            options={sideOptions(size.columns)}
            onChange={(rows) => onChange(rectangle(rows, size.columns))}
          />
          <Select
            label="Columns"
            value={size.columns}
            options={sideOptions(size.rows)}
            onChange={(columns) => onChange(rectangle(size.rows, columns))}
          />
        </div>
      )}
    </>
  );
}
