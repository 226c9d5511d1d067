"""The largest inputs that Hexwright accepts."""

MAX_FILE_BYTES = 50 * 1024 * 1024
# Of JSON or XML: its lists, objects or elements, and its values. Real files reach 50 MB first.
MAX_BRACKETS = 1_000_000
MAX_VALUES = 4_000_000
MAX_HEXES = 250_000
# The largest map, painted all over, with a road or a ridge in every hex.
MAX_HEX_KEYS = 2 * MAX_HEXES
MAX_BOARD_SIDE = 999
MAX_BOARD_REACH = 50
MAX_OVERLAYS = 5_000
MAX_LABEL = 80
MAX_UNITS = 5_000
MAX_EXPRESSION_DEPTH = 32
MAX_PIXELS = 250_000_000
