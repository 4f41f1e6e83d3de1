from tests.exercises.edits import Alternative, Mistake

STEERING = "[0, -20 * gain, 0, 20 * gain, 0, 0, 0]"
STEPS = "rng.normal(0, step, size=(children, len(centre)))"

EDITS = {
    "wire_a_driver": [
        Mistake("20 * gain, 0, 0, 0]", "0, 20 * gain, 0, 0]", "the weight of right"),
        Mistake(STEERING, "[0, -gain, 0, gain, 0, 0, 0]", "weights must undo that"),
        Mistake(STEERING, "[0, 20 * gain, 0, -20 * gain, 0, 0, 0]", "wrong way round"),
        Mistake("-20, slowest]", "-20, 20 * slowest]", "The bias is not divided"),
        Mistake("-20, slowest]", "-20, 0]\n    outputs[1, 4] = slowest", "also a hidden one"),
        Alternative("outputs[1, 1] = 1", "outputs[1, 1] = 100\n    hidden /= 100"),
        Mistake("np.zeros((4, 7))", "np.zeros((4, 7), dtype=int)", "drops fractions"),
        Mistake(
            "outputs[0, 0] = outputs[1, 1]", "outputs[0, 1] = outputs[1, 0]", "have changed places"
        ),
    ],
    "taxi_fitness": [
        Mistake("return laps", "return laps - seconds / 1000", "the first got further"),
        Mistake("return laps", "return abs(laps)", "the first got further"),
        Mistake("30) / 40", "30)", "Only the first car finished"),
        Mistake("abs(seconds - 30)", "seconds", "nearer to 30 seconds"),
        Alternative("2 - abs(seconds - 30) / 40", "1 + 1 / (1 + (seconds - 30) ** 2)"),
        Mistake("return laps", "return round(laps, 3)", "0.5001"),
        Mistake(
            "abs(seconds - 30)", "max(seconds - 30, 0.95 * (30 - seconds))", "nearer to 30 seconds"
        ),
        Mistake("return laps", "return max(laps, 0)", "went backwards get the same"),
        Mistake("2 - abs", "0.5 - abs", "Finishers need a reward"),
        Mistake("abs(seconds - 30)", "(seconds - 30)", "on both sides of 30 s"),
        Mistake("laps < 1", "laps < 0.99", "is scored as a finisher"),
    ],
    "stop_early": [
        Mistake("scores[kept]", "scores[max(generation - 1, 0)]", "the score just before"),
        Mistake("return kept, generation", "return generation, kept", "comes first"),
        Mistake("score > scores", "score >= scores", "only equals the record"),
        Mistake(">= patience", "> patience", "one generation too long"),
        Mistake("return kept,", "return scores.index(max(scores)),", "never seen"),
        Alternative("generation - kept >= patience", "generation == kept + patience"),
        Mistake("score > scores[kept]", "int(score) > int(scores[kept])", "0.501"),
        Mistake(
            "return kept, generation",
            "return (kept if generation - kept >= patience else generation), generation",
            "end before the patience does",
        ),
    ],
    "centre_step": [
        Mistake("rng.normal(0,", "rng.uniform(-step,", "uniform steps"),
        Mistake("-fitness(genomes)", "fitness(genomes)", "the worst children"),
        Mistake("mean(axis=0)", "mean()", "one mean for each gene"),
        Mistake("(children, len(centre))", "(children, 1)", "got the same number"),
        Mistake("centre + rng", "rng", "not added to the centre"),
        Alternative(STEPS, "step * rng.standard_normal((len(centre), children)).T"),
        Mistake("rng.normal(0, step,", "3**0.5 * rng.uniform(-step, step,", "steps shorter than"),
        Mistake(
            "genomes[best].mean(axis=0)",
            "(centre + genomes[best].mean(axis=0)) / 2",
            "old centre is counted",
        ),
        Mistake("rng.normal(0, step,", "rng.normal(step,", "used as the mean"),
        Mistake("-fitness(genomes)", "-fitness(genomes - centre)", "do not lie round the centre"),
    ],
}
