"""The alarm, the cues and the voice."""
