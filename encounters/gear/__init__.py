"""Packing gear, playing it, and PKE readings."""
