#!/usr/bin/env python3
"""Usage: scripts/tidy.py BUILD [FOLDER...]

Runs clang-tidy on every source that the build compiles, or on those under the folders.

clang-tidy applies some checks only to the file that it is given, and not to what that includes. So
the sources of each unity file are joined into one, and findings are traced back to their sources.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Unit:
    """Sources that are compiled as one file."""

    sources: list[Path]
    flags: list[str]


def read_units(build: Path) -> list[Unit]:
    """Returns the hand-written units, the largest first so that the cores finish together."""
    units: dict[tuple[Path, ...], Unit] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"]).resolve()
        sources = [file]
        if file.parent.name == "Unity":
            sources = [Path(path) for path in re.findall(r'#include "(.*)"', file.read_text())]
        if not sources[0].is_relative_to(build):
            # A command starts with the compiler, and ends with "-o OBJECT -c SOURCE".
            units[tuple(sources)] = Unit(sources, shlex.split(entry["command"])[1:-4])
    return sorted(units.values(), key=lambda unit: -sum(s.stat().st_size for s in unit.sources))


def check(unit: Unit) -> bool:
    """Prints the findings in the unit, and returns whether there were none."""
    lines = [
        (f"{source}:{number}", line)
        for source in unit.sources
        for number, line in enumerate(source.read_text().split("\n"), start=1)
    ]
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as joined:
        joined.write("\n".join(line for _, line in lines))
        joined.flush()
        path = joined.name if len(unit.sources) > 1 else unit.sources[0]
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(path), "--"]
        result = subprocess.run(
            [*command, *unit.flags, "-Wno-unknown-warning-option"],
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    if result.returncode != 0:
        place = re.compile(rf"{re.escape(joined.name)}:(\d+)")
        findings = result.stdout or result.stderr
        print(place.sub(lambda found: lines[int(found[1]) - 1][0], findings), end="", flush=True)
    return result.returncode == 0


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build, *folders = (Path(argument).resolve() for argument in sys.argv[1:])
    units = [
        unit
        for unit in read_units(build)
        if any(map(unit.sources[0].is_relative_to, folders or [ROOT]))
    ]
    if not units:
        sys.exit("tidy.py: the build compiles no such source")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(check, units))
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
