"""The rules that 3.5 and PF1 share."""
