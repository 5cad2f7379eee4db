"""Comparing and merging the copies of one fight that are on different devices."""
