"""What we read of Tiled's files, under the names that TMJ gives it. The defaults are those of old files."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, field_validator

_FURTHEST = 2**31 - 1
Count = Annotated[int, Field(ge=0, le=_FURTHEST)]
Size = Annotated[int, Field(ge=1, le=_FURTHEST)]
Index = Annotated[int, Field(ge=-_FURTHEST, le=_FURTHEST)]
Pixels = Annotated[float, Field(ge=-1e12, le=1e12)]


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    properties: dict[str, Any] = {}

    @field_validator("properties", mode="before")
    @classmethod
    def _by_name(cls, given: Any) -> Any:
        # Before Tiled 1.2 they were an object already.
        if isinstance(given, list) and all(isinstance(each, dict) for each in given):
            given = {str(each.get("name")): each.get("value") for each in given}
        return {name.lower(): value for name, value in given.items()} if isinstance(given, dict) else given

    def word(self, name: str) -> str:
        """A property that is text."""
        value = self.properties.get(name)
        return value if isinstance(value, str) else ""


class Pictured(Part):
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    # The picture itself, in base64.
    imagedata: str = ""
    transparentcolor: str = ""


class TileRecord(Pictured):
    id: Count
    kind: str = Field(default="", validation_alias=AliasChoices("type", "class"))
    # The part of its own picture that it uses; all of it, if these are 0.
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class Tileset(Pictured):
    firstgid: Size = 1
    source: str = ""
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    tilecount: Count = 0
    margin: Count = 0
    spacing: Count = 0
    objectalignment: str = "unspecified"
    tiles: list[TileRecord] = []
    # Before Tiled 1.2, by the tile's id.
    tileproperties: dict[int, dict[str, Any]] = {}

    @field_validator("tiles", mode="before")
    @classmethod
    def _listed(cls, given: Any) -> Any:
        if isinstance(given, dict) and all(isinstance(each, dict) for each in given.values()):
            return [{**fields, "id": number} for number, fields in given.items()]
        return given


class Text(BaseModel):
    text: str = ""


class Object(Part):
    name: str = ""
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    visible: bool = True
    gid: int = Field(default=0, ge=0, lt=2**32)
    text: Text | None = None
    polygon: Any = None
    polyline: Any = None


class Chunk(Part):
    x: Index = 0
    y: Index = 0
    width: Count = 0
    height: Count = 0
    # Numbers, or text in the layer's encoding.
    data: Any = None


class Layer(Chunk):
    type: str = "tilelayer"
    name: str = ""
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = ""
    compression: str = ""
    chunks: list[Chunk] | None = None
    objects: list[Object] = []
    layers: list[Layer] = []


class Map(Part):
    width: Count = 0
    height: Count = 0
    tilewidth: Size
    tileheight: Size
    hexsidelength: Count = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    tilesets: list[Tileset] = []
    layers: list[Layer] = []
