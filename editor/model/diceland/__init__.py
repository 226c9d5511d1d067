"""What Diceland adds to the documents."""
