"""A live table on the page: the GM's end, a phone's end, and their screens."""
