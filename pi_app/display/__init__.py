"""The screen: a window, and a painter that draws the views on it."""
