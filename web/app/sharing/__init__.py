"""Sending and receiving links and files, and the table view for the players."""
