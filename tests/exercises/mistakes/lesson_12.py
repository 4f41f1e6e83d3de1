from tests.exercises.edits import Alternative, Mistake

FROZEN = "(places[:, x] < places[:, y]).all()"
TURN = "turn_worth(lambda dice: max(box(dice) + future(left - {box}) for box in left))"
SHARED = "shared = int(rng.integers(2**32))"
AUDITION = f"""{SHARED}
    means = [play(name, shared) for name in names]
    winner = names[int(np.argmax(means))]
    fresh = int(rng.integers(2**32))"""
RESTARTS = """pairs = set()
    for row in places:
        own = {(x, y) for x in range(n) for y in range(n) if row[x] < row[y]}
        pairs = pairs & own if pairs else own
    return pairs or {(x, y)"""

EDITS = {
    "yahtzee_player": [
        Mistake("if rolls_left == 0:", "if rolls_left < 0:", "must be the name of a box"),
        Mistake(
            "[face for face in dice if face == favourite]",
            "[place for place in range(5) if dice[place] == favourite]",
            "not their places",
        ),
        Mistake(
            "max(options, key=options.__getitem__)",
            "max(card.open_boxes, key=lambda box: yahtzee.points(dice, box))",
            "An extra Yahtzee cannot go just anywhere",
        ),
        Mistake("max(options, key=options.__getitem__)", "max(options)", "boxes that score little"),
        Mistake("if face == favourite", "if face != favourite", "the dice to hold, not to roll"),
        Mistake("len(good) >= 4", "False", "Chase the straights"),
        Mistake("return list(good)", "return [1, 2, 3, 4]", "faces hoped for"),
        Mistake("max(options, key=options.__getitem__)", '"Chance"', "not in yahtzee.BOXES"),
        Mistake(
            "[face for face in dice if face == favourite]",
            "[favourite]",
            "only one of its matching dice",
        ),
        Mistake("box in options and ", "", "both straights were filled"),
    ],
    "yahtzee_games_needed": [
        Mistake("(a - b).std(ddof=1)", "np.hypot(a.std(ddof=1), b.std(ddof=1))", "separate dice"),
        Mistake("math.ceil", "math.floor", "Round up"),
        Mistake("math.ceil", "round", "The nearest whole number"),
        Mistake("margin) ** 2", "margin)", "square root of the games"),
        Mistake("return max(1,", "return max(0,", "need one game"),
        Alternative("math.ceil", "np.ceil"),
        Mistake("(a - b)", "(a - b).astype(int)", "210.5"),
        Mistake("return max(1,", "return max(len(a),", "the count starts from 1"),
    ],
    "yahtzee_fair_audition": [
        Mistake("play(name, shared)", "play(name, rng.integers(2**32))", "luck picked the winner"),
        Mistake("play(winner, fresh)", "play(winner, shared)", "cannot measure it too"),
        Mistake(SHARED, "shared = 42", "breed for those very dice"),
        Alternative("fresh = int(rng.integers(2**32))", "fresh = shared + 1"),
        Alternative(SHARED, "shared = rng.integers(10**6)"),
        Mistake(
            "names[int(np.argmax(means))]", "max(zip(names, means))[0]", "it compares the names"
        ),
        Mistake(AUDITION, AUDITION.replace("2**32", "80"), "a far wider range"),
        Mistake("for name in names]", "for name in names[1:] or names]", "never called for 'bold'"),
    ],
    "yahtzee_frozen_pairs": [
        Mistake(".all()", ".any()", "only if every row agrees"),
        Mistake("rankings.argsort(axis=1)", "rankings", "You need the place of response x"),
        Mistake(FROZEN, "(places[:, x] + 1 == places[:, y]).all()", "may stand between"),
        Alternative(FROZEN, "all(list(row).index(x) < list(row).index(y) for row in rankings)"),
        Mistake("return {(x, y)", "return set() & {(x, y)", "start as all 6 of that row's"),
        Mistake("return {(x, y)", RESTARTS, "starts again from the next row"),
    ],
    "yahtzee_endgame": [
        Mistake(TURN, "sum(map(turn_worth, left))", "in one fixed order"),
        Mistake(
            "max(box(dice) + future(left - {box}) for box in left)",
            "max((box(dice), box(dice) + future(left - {box})) for box in left)[1]",
            "pays most now",
        ),
        Mistake(" + future(left - {box})", "", "plus the turns to come"),
        Alternative("future(frozenset(boxes))", "round(future(frozenset(boxes)), 7)"),
        Mistake(
            "future(left - {box})",
            "sum(future(frozenset([b])) for b in left - {box})",
            "each alone",
        ),
    ],
}
