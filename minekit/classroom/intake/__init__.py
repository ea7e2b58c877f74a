"""From a download or a folder to each student's program."""
