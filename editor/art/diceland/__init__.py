"""Diceland's paper dice: their faces, their nets and their cards."""
