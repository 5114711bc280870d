"""Frames in, Altair out."""
