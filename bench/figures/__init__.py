"""The program behind bench/reproduce."""
