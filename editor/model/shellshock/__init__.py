"""What Shellshock adds to the documents."""
