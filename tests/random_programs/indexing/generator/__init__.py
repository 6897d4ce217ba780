"""Writes the indexing program of a seed: one kernel, which may panic or run for ever on some arguments.

These rules make the result of every other launch defined:

- A thread writes only its own part of a slice, or else between two barriers, or by a commutative atomic.
- Barriers and shuffles stand only where all threads of a block take the same path.
- Each loop's body starts a line, and each barrier or shuffle ends one, so that the oracle can find them.
"""

from .program import generate

__all__ = ["generate"]
