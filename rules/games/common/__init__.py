"""The records, actions and set-up code that several rule sets share."""
