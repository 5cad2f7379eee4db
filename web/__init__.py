"""The page, and the tools that build and serve it."""
