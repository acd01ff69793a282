"""The errors that a user can cause and fix. Anything else that escapes is a bug."""


class SkillEvalError(Exception):
    """The tool could not do the job. The message names the cause."""


class ConfigError(SkillEvalError):
    """A config file, rule file or option is wrong."""


class SourceError(SkillEvalError):
    """An archive or repository could not be fetched, or was refused."""


class ArgumentError(ConfigError, TypeError):
    """A function of the Python API was given an unknown keyword, or a value of the wrong type."""
