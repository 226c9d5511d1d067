"""Edits that change which boards a map is made of: arranging, resizing, and making a board of a map."""
