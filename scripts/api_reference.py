#!/usr/bin/python3
"""Usage: scripts/api_reference.py [--check]

Writes the field reference in docs/api.md, from the comments in proto/pegbox/v1/*.proto. With
--check it changes nothing, and fails if the page is out of date.

It runs under the system's Python, since that is the one which has Debian's python3-protobuf.
"""

# Debian's Protobuf brings no types.
# mypy: disable-error-code="import"

import itertools
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from google.protobuf import descriptor_pb2 as pb

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/api.md"
BEGIN = "<!-- Generated from proto/pegbox/v1 by scripts/api_reference.py. Run ./run format. -->\n"
END = "<!-- End of the generated reference. -->\n"
PACKAGE = ".pegbox.v1."


def read_contract() -> list[pb.FileDescriptorProto]:
    """The contract's files with their comments, the service's first."""
    paths = sorted((ROOT / "proto/pegbox/v1").glob("*.proto"))
    options = ["--include_source_info", "--descriptor_set_out=/dev/stdout", f"-I{ROOT}/proto"]
    descriptors = subprocess.check_output(["protoc", *options, *paths])
    files = pb.FileDescriptorSet.FromString(descriptors).file
    return sorted(files, key=lambda file: not file.service)


def type_link(full_name: str) -> str:
    name = full_name.rpartition(".")[2]
    return f"[{name}](#{name.lower()})" if full_name.startswith(PACKAGE) else name


def field_type(field: pb.FieldDescriptorProto) -> str:
    scalar: str = field.Type.Name(field.type).removeprefix("TYPE_").lower()
    name = type_link(field.type_name) if field.type_name else scalar
    if field.label == field.LABEL_REPEATED:
        return f"repeated {name}"
    return f"optional {name}" if field.proto3_optional else name


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def join_shared_fields(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Makes one row of neighbouring fields whose comment is just "As in OtherMessage."."""
    joined: list[Sequence[str]] = []
    for comment, group in itertools.groupby(rows, key=lambda row: row[-1]):
        if other := re.fullmatch(r"As in (\w+)\.", comment):
            names = ", ".join(row[0] for row in group)
            joined.append([names, "", f"As in {type_link(PACKAGE + other[1])}."])
        else:
            joined.extend(group)
    return joined


def describe(file: pb.FileDescriptorProto) -> Iterator[str]:
    """The Markdown blocks for one file."""
    comments = {tuple(at.path): at.leading_comments for at in file.source_code_info.location}

    def comment(*path: int) -> str:
        """A path has field numbers of descriptor.proto, each followed by an index in that list."""
        return " ".join(comments[path].split())

    for i, service in enumerate(file.service):
        rows = [
            [
                f"`{call.name}`",
                f"{type_link(call.input_type)}, "
                + ("a stream of " if call.server_streaming else "")
                + type_link(call.output_type),
                comment(file.SERVICE_FIELD_NUMBER, i, service.METHOD_FIELD_NUMBER, j),
            ]
            for j, call in enumerate(service.method)
        ]
        yield f"### {service.name}"
        yield table(["Call", "Request and reply", "Gives"], rows)

    for i, message in enumerate(file.message_type):
        if message.nested_type or message.enum_type:
            sys.exit(f"api_reference.py cannot describe the types nested in {message.name}")
        path = (file.MESSAGE_TYPE_FIELD_NUMBER, i)
        rows = [
            [f"`{field.name}`", field_type(field), comment(*path, message.FIELD_FIELD_NUMBER, j)]
            for j, field in enumerate(message.field)
        ]
        yield f"### {message.name}"
        yield comment(*path)
        if rows:
            yield table(["Field", "Type", "Meaning"], join_shared_fields(rows))

    for i, enum in enumerate(file.enum_type):
        path = (file.ENUM_TYPE_FIELD_NUMBER, i)
        rows = [
            [f"`{value.name}`", comment(*path, enum.VALUE_FIELD_NUMBER, j)]
            for j, value in enumerate(enum.value)
        ]
        yield f"### {enum.name}"
        yield comment(*path)
        yield table(["Value", "Meaning"], rows)


def main() -> None:
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    page = PAGE.read_text(encoding="utf-8")
    before, _, rest = page.partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        sys.exit(f"{PAGE} must hold these two lines:\n{BEGIN}{END}")
    blocks = [block for file in read_contract() for block in describe(file)]
    current = before + BEGIN + "\n" + "\n\n".join(blocks) + "\n\n" + END + after
    if current == page:
        return
    if "--check" in sys.argv:
        sys.exit("The field reference in docs/api.md is out of date; run ./run format")
    PAGE.write_text(current, encoding="utf-8")


if __name__ == "__main__":
    main()
