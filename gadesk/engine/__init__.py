"""The genetic algorithm itself. Start reading at evolve.py."""
