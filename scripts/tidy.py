#!/usr/bin/env python3
"""Usage: scripts/tidy.py BUILD [FOLDER...]

Runs clang-tidy on every source that the build compiles, or on those under the folders.

Nearly all of clang-tidy's time goes to system headers, which most sources share. So the sources
of a folder are joined and checked as one. That only ever clears a file: one that draws a message
in a batch, be it a finding or a name that a neighbour also uses, is checked again alone.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def read_flags(build):
    """Returns the compiler flags of each hand-written source."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if not source.is_relative_to(build):
            # Each flag stays joined to its argument. Clang cannot read GCC's precompiled headers.
            words = shlex.split(entry["command"])[1:]
            joined = re.sub(r"(?m)^(-isystem|-include|-o|-c)\n", r"\1", "\n".join(words))
            flags[source] = [
                flag for flag in joined.split("\n") if not flag.startswith(("-include", "-o", "-c"))
            ]
    return flags


def make_batches(sources):
    batches = defaultdict(list)
    for source in sorted(sources):
        parts = source.relative_to(ROOT).parent.parts
        folder = parts[:4] if parts[:2] == ("server", "games") else parts[:2]
        # Highway includes a kernel's source by its name, and must be configured first.
        alone = "vector_dispatch.h" in source.read_text()
        batches[source if alone else folder].append(source)
    # The largest go first, so that no core is left alone with one at the end.
    return sorted(batches.values(), key=lambda batch: -sum(path.stat().st_size for path in batch))


def text_in_batch(source, index):
    """Returns the source, with the names that its neighbours are sure to use made its own."""
    text = source.read_text()
    if source.name.endswith("_test.cc"):
        text = re.sub(r"(?m)^namespace (pegbox[\w:]*) \{", rf"namespace \1::file{index} {{", text)
    return re.sub(r"\bint (main|LLVMFuzzerTestOneInput)\(", rf"int \g<1>{index}(", text)


def run_tidy(source, flags):
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", source, "--", *flags]
    return subprocess.run(
        [*command, "-ferror-limit=0"], capture_output=True, text=True, errors="replace", check=False
    )


def find_suspects(batch, flags):
    """Checks the sources as one, and returns those that drew a message."""
    texts = [text_in_batch(source, index) for index, source in enumerate(batch)]
    owner_of_line = [source for source, text in zip(batch, texts) for _ in text.split("\n")]
    all_flags = dict.fromkeys(flag for source in batch for flag in flags[source])
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as joined:
        joined.write("\n".join(texts))
        joined.flush()
        result = run_tidy(joined.name, [*all_flags, "-Wno-macro-redefined"])
    if result.returncode == 0:
        return []
    lines = re.findall(rf"(?m)^{re.escape(joined.name)}:(\d+):\d+: error", result.stdout)
    # A message about a header could be due to any of them.
    return sorted({owner_of_line[int(line) - 1] for line in lines}) or batch


def check(batch, flags):
    """Prints the findings in the sources, and returns whether there were none."""
    if len(batch) == 1:
        result = run_tidy(batch[0], flags[batch[0]])
        if result.returncode != 0:
            print(result.stdout or result.stderr, end="", flush=True)
        return result.returncode == 0
    suspects = find_suspects(batch, flags)
    if not suspects:
        return True
    print("Checking alone:", *(source.relative_to(ROOT) for source in suspects), flush=True)
    others = [source for source in batch if source not in suspects]
    parts = [[source] for source in suspects] + ([others] if others else [])
    verdicts = [check(part, flags) for part in parts]
    return all(verdicts)


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build, *folders = (Path(argument).resolve() for argument in sys.argv[1:])
    flags = read_flags(build)
    sources = [path for path in flags if any(map(path.is_relative_to, folders or [ROOT]))]
    if not sources:
        sys.exit("tidy.py: the build compiles no such source")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda batch: check(batch, flags), make_batches(sources)))
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
