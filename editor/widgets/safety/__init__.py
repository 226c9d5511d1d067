"""Keeping work from being lost: recovery copies, backups, files that change on disk, and faults."""
