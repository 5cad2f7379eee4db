"""The Python that runs in the page. It holds no rule, and never asks which rule set is running."""
