"""Adding what a probe reads off from an answer to a failure that names no cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from course_lib.checks.api import Answer, WrongAnswer
from course_lib.checks.stages import Probe, probed
from course_lib.wording import RULE


@contextmanager
def read_off(answer: Answer, probe: Probe, *vague: str) -> Iterator[None]:
    """If the block fails, put the probe's finding in place of the rule, or of a `vague` ending."""
    try:
        yield
    except WrongAnswer as failure:
        message = str(failure)
        cuts = [message.index(words) for words in (RULE, *vague) if words in message]
        if cuts and (finding := probed(answer, probe)):
            raise WrongAnswer(f"{message[: min(cuts)].strip()}\n{finding}") from None
        raise
