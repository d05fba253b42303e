"""The one kind of error whose message may be shown."""


class UserError(Exception):
    """Something that the writer can put right. The message names the cause and holds no word of a draft."""
