"""Every kind of export, for the command line, the Python API and the window alike."""
