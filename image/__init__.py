"""Builds the SD card image: `make image`."""
