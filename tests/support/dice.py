import random
from collections import deque


class ScriptedDice:
    """A die whose faces a test chooses. Throwing one that was not scripted fails the test."""

    def __init__(self, *faces):
        self.faces = deque(faces)
        self.sides_thrown = []
        self.fallback = None

    def script(self, *faces):
        assert not self.faces, f"{list(self.faces)} were scripted but never thrown"
        self.faces.extend(faces)

    def improvise(self, seed=0):
        """From now on, unscripted throws are random."""
        self.fallback = random.Random(seed)

    def __call__(self, sides):
        self.sides_thrown.append(sides)
        if not self.faces and self.fallback:
            return self.fallback.randint(1, sides)
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"a d{sides} has no {face}"
        return face
