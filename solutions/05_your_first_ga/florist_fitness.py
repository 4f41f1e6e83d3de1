import numpy as np

PETALS, LENGTH, WIDTH, POINT, COLOUR, BLUSH, HEART, STEM = range(8)


def florist_fitness(traits: np.ndarray) -> np.ndarray:
    """Return a fitness for each flower, as a florist would judge it.

    `traits` has a row for each flower and eight columns of numbers from 0 to 255, so
    traits[:, STEM] is every flower's stem. All else being equal, the florist prefers

    - a higher STEM,
    - fewer PETALS,
    - a wider gap between COLOUR and BLUSH, whichever of the two is higher,

    and cares about nothing else. The formula is up to you, but the roulette wheel needs a fitness
    that is never negative. A flower that wholly fails one wish may score 0, whatever else it has.

    Example: [9, 0, 0, 0, 20, 240, 0, 250] must score more than [9, 0, 0, 0, 20, 100, 0, 250],
    and the same as [9, 77, 0, 0, 240, 20, 0, 250].
    """
    tall = traits[:, STEM] / 255
    simple = 1 - traits[:, PETALS] / 255
    striking = np.abs(traits[:, COLOUR] - traits[:, BLUSH]) / 255
    return 100 * tall * simple * striking
