"""What each stay should have cost, why, and which bills are out of line."""
