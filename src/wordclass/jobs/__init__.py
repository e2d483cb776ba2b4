"""What the commands do: tagging files, folders, streams and tables, in flat memory."""
