"""How much of a skill is read before the audit reports that it stopped."""

MEGABYTE = 1024 * 1024

MAX_TEXT_BYTES = 5 * MEGABYTE
MAX_SKILL_BYTES = 200 * MEGABYTE
MAX_SKILL_FILES = 20_000
MAX_CODE_TOKENS = 400_000  # words and signs in one file: a syntax tree can take 1.5 KB for each

SECONDS_A_FILE = 6
SECONDS_A_SKILL = 120
