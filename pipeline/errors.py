class UserError(Exception):
    """Something the user can put right. The message is one line, written for them."""
