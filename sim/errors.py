"""The one error that is shown to users without a traceback."""


class UserError(Exception):
    """Something that the user can mend. The message names the cause."""
