"""What a Moodle question bank is called, and how to set up a quiz that keeps its answers secret."""

import secrets

QUIZ_ADVICE = (
    "By default, Moodle shows the answers as soon as a student submits the quiz. To prevent this, "
    "give the quiz a closing date and use “Deferred feedback”. Then, under “Review options”, "
    "untick “Right answer”, “General feedback”, “Whether correct” and “Marks” everywhere except "
    "under “After the quiz is closed”."
)


def new_bank_name() -> str:
    """Moodle adds an import to any category of the same name, so each bank needs its own."""
    return secrets.token_hex(3)
