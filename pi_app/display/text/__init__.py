"""Fonts, wrapping, and text as sprites."""
