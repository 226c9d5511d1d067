"""Other programs' files: PDF, images, text, Tiled and VASSAL."""
