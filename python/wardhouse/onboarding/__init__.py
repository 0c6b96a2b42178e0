"""`wardhouse init`: work out what a folder's files hold, and draft the settings that read them."""
