"""QPainter drawing shared by the screen, print and export."""
