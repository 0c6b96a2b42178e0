"""The parts that reports and terminal output are made of. They know nothing of HTML."""
