"""Sizes past which a file is refused. Each is far above what a real export needs."""

MAX_LINE_LENGTH = 1_000_000
MAX_COLUMNS = 5_000
HEADER_SEARCH_ROWS = 100

# A grid of up to this many cells is read however empty it is. Text is read in such batches.
SMALL_GRID_CELLS = 4_200_000
# Empty cells take memory and time as full ones do, so a larger grid must be this well filled.
MAX_CELLS_PER_FILLED_CELL = 25
MAX_CELLS_PER_BYTE = 4
