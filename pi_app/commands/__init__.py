"""The command line, and putting the box together from real or simulated parts."""
