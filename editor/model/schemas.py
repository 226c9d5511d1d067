"""JSON Schemas of the file formats. `python -m hexwright.model.schemas FOLDER` writes them."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from .base import Record
from .board import Board
from .files import schema_name, write_bytes
from .overlay import Overlay
from .replay import Replay
from .scenario import Scenario
from .text import pretty


class _Generator(GenerateJsonSchema):
    """Leaves out titles that repeat a key, and defaults that are whole records."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if isinstance(schema.get("default"), str | int):
            return super().default_schema(schema)
        return self.generate_inner(schema["schema"])


def schemas() -> dict[str, str]:
    """The text of each, by file name."""
    return {schema_name(kind): _schema(kind) for kind in (Board, Overlay, Scenario, Replay)}


def _schema(kind: type[Record]) -> str:
    schema = kind.model_json_schema(schema_generator=_Generator)
    schema["properties"] = {"$schema": {"type": "string"}, **schema["properties"]}
    schema["required"] = ["format", *schema["required"]]
    # A file must say which branch of a union it means. A map is not in a union.
    for definition in schema.get("$defs", {}).values():
        if "kind" in definition.get("properties", ()) and definition["title"] != "Layout":
            definition["required"] = ["kind", *definition.get("required", ())]
    text = pretty({"$schema": _Generator.schema_dialect, **schema})
    # Pydantic leaves the bounds on a union of numbers under its own names.
    return text.replace('"ge":', '"minimum":').replace('"le":', '"maximum":')


if __name__ == "__main__":
    for name, text in schemas().items():
        write_bytes(text.encode("utf-8"), Path(sys.argv[1], name))
