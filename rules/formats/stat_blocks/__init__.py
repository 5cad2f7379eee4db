"""The reader of any game's stat blocks.

It splits text into words, finds the labelled values among them, and groups those into named blocks.
"""
