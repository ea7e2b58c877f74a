"""From a student's files to a program that can be started."""
