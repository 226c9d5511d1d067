"""Pure edit functions, the drawing tools and the undo history."""
