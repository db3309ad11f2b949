"""Turns a write-up into Markdown and pictures, one file for each source. Free of Django."""

from .choosing import convert
from .document import Document

__all__ = ["Document", "convert"]
