"""Maps of the Tiled editor, TMX and TMJ, both ways. Reading one needs no display."""

MAP_SUFFIXES = (".tmx", ".tmj")
