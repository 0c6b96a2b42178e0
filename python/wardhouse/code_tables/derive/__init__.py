"""Make the code tables from their publishers' files. No build imports this."""
