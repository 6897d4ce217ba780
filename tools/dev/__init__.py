"""The program behind ./dev: set up, build, test and lint. Standard library only."""
