"""java.util.Random, bit for bit, from the algorithm in the Java API documentation."""

import os

MULTIPLIER = 0x5DEECE66D
INCREMENT = 0xB
STATE_MASK = 2**48 - 1
INT_MAX = 2**31 - 1


class JavaRandom:
    """`JavaRandom(42).next_int(8)` equals Java's `new Random(42).nextInt(8)`."""

    def __init__(self, seed: int | None = None) -> None:
        self.set_seed(int(os.urandom(6).hex(), 16) if seed is None else seed)

    def set_seed(self, seed: int) -> None:
        self.seed = seed
        # Python's & treats a negative number as two's complement, as Java's does.
        self.state = (seed ^ MULTIPLIER) & STATE_MASK

    def next_int(self, bound: int) -> int:
        """Give a number from 0 to bound - 1, each as likely as any other."""
        if not 0 < bound <= INT_MAX:
            raise ValueError(f"bound must be from 1 to {INT_MAX}")
        if bound.bit_count() == 1:
            # A power of two takes the high bits, which are the more random ones.
            return (bound * self._next_31_bits()) >> 31
        while True:
            bits = self._next_31_bits()
            value = bits % bound
            # The last, incomplete run of `bound` numbers would favour small values.
            # Java spots it by this sum overflowing an int, and draws again.
            if bits - value + (bound - 1) <= INT_MAX:
                return value

    def _next_31_bits(self) -> int:
        self.state = (self.state * MULTIPLIER + INCREMENT) & STATE_MASK
        return self.state >> 17
