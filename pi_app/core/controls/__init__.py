"""From a raw edge to what a press means: inputs, then gestures, then buttons, and their hints."""
