"""A fight with its log, and undoing, redoing and correcting its moves."""
