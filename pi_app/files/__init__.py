"""Reads what owners write: the settings file, lists of words or names, and house games.

text.py turns bytes into text. For the settings (reader.py) and a game (house_games.py), the text
becomes assignments, which keys.py matches to known keys and values.py reads. For a list, the text
goes to list_reader.py. user_files.py puts it all together with what was taken from sticks.
"""
