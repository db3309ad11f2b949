"""Measures real servers on loopback. docs/performance.md describes the method."""
