"""What the box says and rings."""
