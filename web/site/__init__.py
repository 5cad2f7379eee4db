"""Builds and serves the site. This code runs only on CPython, and never ships to the page."""
